/* Throws and handlers. The tag carries a T, or a T and a U. X is exnref. */
#include "generate/hunt-gen/hunt.h"

/* A compiler's time and frame grow with the product of a function's handlers and its locals. */
enum { MOST_EXCEPTION_FORMS = 16 };

static bool choose_tag(struct draft *draft, struct filling *filling, uint32_t values)
{
	if (++draft->exception_forms > MOST_EXCEPTION_FORMS)
		return false;
	TYPE(filling, 'X') = EXNREF;
	filling->target = draw_tag(draft, (struct type_list){&TYPE(filling, 'T'), values});
	return true;
}

#define MAY_THROW " {statements} {T} {i32} {throw-if} {statements} "

/* clang-format off */
const struct form exception_forms[] = {
	{"catch", A_VALUE, .text = "block(T) try_table(T;catch:0)" MAY_THROW "{T} end end", choose_tag, 1},
	{"catch-two", A_VALUE,
	 .text = "block(T,U) try_table(;catch:0) {statements} {i32} if {T} {U} throw end {call} end {T} {U} end"
	 " local.set(U)", choose_tag, 2},
	{"catch-either", A_VALUE,
	 .text = "block(T) block try_table(T;catch:1,catch_all:0) {call}" MAY_THROW "{T} end br(1) end {T} end", choose_tag, 1},
	{"catch-over-operands", A_VALUE,
	 .text = "{T} block(T) {U} try_table(;catch:0) {U}" MAY_THROW "drop end drop {T} end {op}", choose_tag, 1},
	{"catch-again", A_VALUE,
	 .text = "block(T) try_table(T;catch:0) block(T,X) try_table(T;catch_ref:0)" MAY_THROW "{T} end br(1) end"
	 " {statements} throw_ref end end", choose_tag, 1},
	{"catch-from-loop", A_VALUE,
	 .text = "block(T) try_table(T;catch:0) " COUNTED "loop {U} local.set(U)" MAY_THROW COUNT_DOWN "end {T} end end",
	 choose_tag, 1},
	{"catch-all", NOTHING,
	 .text = "block try_table(;catch_all:0) {U} local.set(U) {call}" MAY_THROW "{U} local.set(U) end end", choose_tag, 1},
	{"catch-in-loop", NOTHING,
	 .text = COUNTED "loop block try_table(;catch_all:0) {call}" MAY_THROW "end end" COUNT_DOWN "end", choose_tag, 1},
	{"catch-nothing", NOTHING, .text = "block try_table(;catch:0) {statements} {i32} if throw end end end", choose_tag, 0},
	{"keep-exception", NOTHING,
	 .text = "block block(X) try_table(;catch_all_ref:0)" MAY_THROW "end br(1) end local.set(X) end", choose_tag, 1},
	{"throw-kept", A_VALUE,
	 .text = "block(T) block try_table(;catch:1,catch_all:0) {X} local.tee(a:X) ref.is_null br_if(0) local.get(a)"
	 " throw_ref end end {T} end", choose_tag, 1},
	{"throw", NOTHING, .text = "{T} " SELDOM "{throw-if}", choose_tag, 1},
	{"throw-any", NOTHING, .text = SELDOM "if {X} throw_ref end", choose_tag, 0},
	{0},
};
/* clang-format on */
