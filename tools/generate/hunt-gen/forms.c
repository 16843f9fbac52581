/* Control, variables, bulk operations, and shapes of the stack that compilers of C never emit. */
#include "generate/hunt-gen/hunt.h"

/* A and B are the types of their addresses, and N is the narrower. */
static void set_places(const struct draft *draft, struct filling *filling, enum wasm_kind kind,
                       uint32_t target, uint32_t source)
{
	filling->target = target;
	filling->source = source;
	TYPE(filling, 'A') = address_type(draft, kind, target);
	TYPE(filling, 'B') = address_type(draft, kind, source);
	TYPE(filling, 'N') = TYPE(filling, 'A') == I64 ? TYPE(filling, 'B') : I32;
}

bool choose_memory(struct draft *draft, struct filling *filling, uint32_t needs_data)
{
	if (!may_use("memory") || (needs_data && !may_use("data")))
		return false;
	uint32_t target = draw_memory(draft);
	set_places(draft, filling, KIND_MEMORY, target, draw_memory(draft));
	return true;
}

enum { OF_ANY_TYPE, OF_TYPE_T, TO_WRITE };

/* E is the type of its elements. Optimisers see through a table only if nothing writes to it. */
static bool choose_table(struct draft *draft, struct filling *filling, uint32_t wish)
{
	if (!policy.has_table || !may_use("elem") || (wish == TO_WRITE && !weight_of("table-writes")))
		return false;
	wasm_type type = TYPE(filling, wish == OF_TYPE_T ? 'T' : 'U');
	if (type & NON_NULL && !draw_feature("table-with-value", 100))
		return false;
	TYPE(filling, 'E') = type = is_reference(type) ? type : FUNCREF;
	uint32_t target = draw_table(draft, type);
	set_places(draft, filling, KIND_TABLE, target, draw_table(draft, type));
	return true;
}

enum { BLOCK_PARAMETERS, SEVERAL_RESULTS, TAIL_CALLS };

static bool needs(struct draft *draft, struct filling *filling, uint32_t wish)
{
	(void)filling;
	return wish == TAIL_CALLS
	           ? HAS(TAIL_CALL)
	           : try_use(draft, wish == SEVERAL_RESULTS ? "several-results" : "block-parameters");
}

#define FOUR_TIMES(text) text text text text

/* notation.c explains the text. */
/* clang-format off */
static const struct form plain_forms[] = {
	{"select", A_VALUE, .text = "{T} {T} {i32} select"},
	{"tee", A_VALUE, .text = "{T} local.tee(T)"},
	{"global", A_VALUE, .text = "global.get(T)"},
	{"if-value", A_VALUE, .text = "{i32} if(T) {statements} {T} else {statements} {T} end"},
	{"block-value", A_VALUE, .text = "block(T) {statements} {T} end"},
	{"early-value", A_VALUE, .text = "block(T) {T} {i32} br_if(0) drop {statements} {T} end"},
	{"kept-branch-value", A_VALUE, .text = "block(T) {T} {i32} br_if(0) {T} {op} end"},
	{"switch-value", A_VALUE,
	 .text = "block(T) block(T) block(T) {T} {i32} i32.const(7) i32.and br_table(0,2,1,0) end"
	 " {T} {op} end {T} {op} end"},
	{"loop-value", A_VALUE, .text = COUNTED "loop(T) {statements} {T}" COUNT_DOWN "end"},
	{"under-statements", A_VALUE, .text = "{T} {statements}"},
	{"under-a-drop", A_VALUE, .text = "{T} {U} drop"},
	{"branch-over-operands", A_VALUE, .text = "block(T) {U} {T} {T} br(0) end"},
	{"dead-code", A_VALUE, .text = "block(T) {T} br(0) {statements} {T} end"},
	{"branch-in-operand", A_VALUE, .text = "block(T) {T} {T} br(0) {op} end"},
	{"pressure", A_VALUE, .text = FOUR("{T}") "{T} {T} {op} " FOUR("{op}")},
	{"high-pressure", A_VALUE,
	 .text = FOUR(FOUR("{T}")) "{T} block(T) {statements} {T} end {op} " FOUR(FOUR("{op}"))},
	{"block-parameter", A_VALUE, .text = "{T} block(T>T) {statements} {T} {op} end", needs, BLOCK_PARAMETERS},
	{"if-parameter", A_VALUE, .text = "{T} {i32} if(T>T) {T} {op} else {statements} end", needs, BLOCK_PARAMETERS},
	{"loop-parameter", A_VALUE, .text = "{T} " COUNTED "loop(T>T) {T} {op}" COUNT_DOWN "end", needs, BLOCK_PARAMETERS},
	{"two-results", A_VALUE, .text = "block(T,T) {T} {T} {i32} br_if(0) drop {T} end {op}", needs, SEVERAL_RESULTS},
	{"mixed-results", A_VALUE, .text = "{i32} if(T,U) {T} {U} else {T} {U} end drop", needs, SEVERAL_RESULTS},
	{"while", A_VALUE,
	 .text = COUNTED "block(T) loop {T} local.get(n) i32.eqz br_if(1) local.set(T) local.get(n) i32.const(1) i32.sub"
	 " local.set(n) {statements} {i32} br_if(0) {statements} br(0) end unreachable end"},
	{"rotation-of-locals", A_VALUE,
	 .text = "{T} local.set(a:T) {T} local.set(b:T) {T} local.set(c:T) " COUNTED "loop local.get(a) local.get(b) local.get(c)"
	 " local.set(b) local.set(a) local.set(c) {statements}" COUNT_DOWN "end local.get(a) local.get(b) local.set(T)"},
	{"value-of-last-turn", A_NUMBER,
	 .text = "{T} local.set(a:T) " COUNTED "loop local.get(a) local.tee(b:T) {T} {op} local.set(a)" COUNT_DOWN "end local.get(b)"},
	{"local-set-under-its-read", A_NUMBER,
	 .text = "{T} local.set(a:T) local.get(a) {i32} if {T} local.set(a) end local.get(a) {op}"},
	{"local-set-in-a-loop", A_NUMBER,
	 .text = "{T} local.tee(a:T) local.get(a) " COUNTED "loop {T} local.set(a)" COUNT_DOWN "end local.get(a) {op} {op}"},
	{"under-a-call", A_VALUE,
	 .text = FOUR("{T} {U}") "{call} {statements} local.set(U) local.set(T) local.set(U) local.set(T) local.set(U) local.set(T) local.set(U)"},
	{"arm-that-leaves", A_VALUE, .text = "block(T) {i32} if(T) {T} br(1) else {T} end {statements} end"},
	{"other-arm-leaves", A_VALUE, .text = "block(T) {U} {i32} if(T) {T} else {T} br(1) end br(0) end"},
	{"both-arms-leave", A_VALUE, .text = "block(T) {i32} if(U) {T} br(1) else {T} br(1) end local.set(U) {T} end"},
	{"dead-operands", A_NUMBER, .text = "block(T) {T} {i32} br_table(0) select {op} end"},
	{"dead-blocks", A_VALUE,
	 .text = "block(T) {U} {T} br(0) if(T>T) drop {T} else br(1) end loop(T>T) end end", needs, BLOCK_PARAMETERS},
	{"if-parameters", A_VALUE, .text = "{T} {U} {i32} if(T,U>T,U) drop local.set(T) {T} {U} end local.set(U)", needs, BLOCK_PARAMETERS},
	{"swap-in-a-loop", A_VALUE,
	 .text = "{T} {T} {U} " COUNTED "loop(T,T,U>T,T,U) local.set(u:U) local.set(a:T) local.set(b:T) local.get(a) local.get(b)"
	 " {statements} local.get(u)" COUNT_DOWN "end local.set(U) local.set(T)", needs, BLOCK_PARAMETERS},
	{"results-over-operands", A_VALUE,
	 .text = "block(T,U,T) {U} {T} {U} {T} {i32} br_if(0) local.set(a:T) local.set(b:U) local.set(c:T) drop"
	 " local.get(a) local.get(b) local.get(c) end local.set(T) local.set(U)", needs, SEVERAL_RESULTS},
	{"switch-results", A_VALUE,
	 .text = "block(T,U,T) {U} block(T,U,T) {T} {T} {U} {T} {i32} i32.const(3) i32.and br_table(0,1,0,1) end"
	 " drop {T} br(0) end local.set(T) local.set(U)", needs, SEVERAL_RESULTS},
	{"end-of-memory", A_NUMBER, .text = "memory.size A.const(16) A.shl {size:A} A.sub T.load|load8_s|load16_u", choose_memory},
	{"across-growth", A_NUMBER,
	 .text = "{address:A} T.load A.const(1) memory.grow local.set(A) memory.size A.const(16) A.shl A.const(16) A.sub"
	 " local.tee(a:A) {T} T.store {statements} local.get(a) T.load {op}", choose_memory},
	{"memory-size", AN_I32, .text = "memory.size {as-i32:A}", choose_memory},
	{"table-size", AN_I32, .text = "table.size {as-i32:A}", choose_table},
	{"table-get", AN_I32, .text = "{slot:A} table.get ref.is_null", choose_table},
	{"table-element", A_REFERENCE, .text = "{slot:A} table.get", choose_table, OF_TYPE_T},

	{"nop", NOTHING, .text = "nop"},
	{"drop", NOTHING, .text = "{T} drop"},
	{"if", NOTHING, .text = "{i32} if {statements} end"},
	{"if-else", NOTHING, .text = "{i32} if {statements} else {statements} end"},
	{"skip", NOTHING, .text = "block {statements} {i32} br_if(0) {statements} end"},
	{"loop", NOTHING, .text = COUNTED "loop {T} local.set(T) {statements}" COUNT_DOWN "end"},
	{"switch", NOTHING,
	 .text = "block block block {i32} i32.const(3) i32.and br_table(0,1,2,1) end"
	 " {statements} end {statements} end"},
	{"wide-switch", NOTHING, .text = "block block {i32} br_table(1,0,0,1,0) end {statements} end"},
	{"long-switch", NOTHING,
	 .text = "block block block block {i32} i32.const(63) i32.and br_table(" FOUR_TIMES("0,1,2,3,3,0,2,1,1,1,") "2) end"
	 " {statements} end {statements} br(1) end {statements} end"},
	{"switch-to-a-loop", NOTHING,
	 .text = COUNTED "block loop {statements} local.get(n) i32.const(1) i32.sub local.tee(n) br_table(1,0,0) end end"},
	{"jump", NOTHING, .text = "{i32} if {label-values} br(label) end"},
	{"conditional-jump", NOTHING, .text = "{label-values} {i32} br_if(label) {label-drops}"},
	{"return", NOTHING, .text = "{i32} if {statements} {results} return end"},
	{"return-over-operands", NOTHING, .text = "{i32} if {U} {results} return end"},
	{"trap", NOTHING, .text = SELDOM "if unreachable end"},
	{"set-global", NOTHING, .text = "{T} global.set(T)"},
	{"fill", NOTHING, .text = "{address:A} {i32} {span:A} memory.fill", choose_memory},
	{"computed-fill", NOTHING, .text = "{address:A} {i32} {A} A.const(31) A.and memory.fill", choose_memory},
	{"computed-copy", NOTHING, .text = "{address:A} {address:B} {N} N.const(31) N.and memory.copy(;source)", choose_memory},
	{"copy", NOTHING, .text = "{address:A} {address:B} {span:N} memory.copy(;source)", choose_memory},
	{"init", NOTHING, .text = "{address:A} {size:i32} {size:i32} memory.init", choose_memory, true},
	{"drop-data", NOTHING, .text = SELDOM "if data.drop end", choose_memory, true},
	{"grow", NOTHING, .text = "A.const(1) {size:A} {i32} select(A) memory.grow local.set(A)", choose_memory},
	{"table-set", NOTHING, .text = "{slot:A} {element:E} table.set", choose_table, TO_WRITE},
	{"table-fill", NOTHING, .text = "{slot:A} {element:E} A.const(2) table.fill", choose_table, TO_WRITE},
	{"table-copy", NOTHING, .text = "{slot:A} {slot:B} N.const(2) table.copy(;source)", choose_table, TO_WRITE},
	{"table-grow", NOTHING, .text = "{element:E} A.const(1) table.grow local.set(A)", choose_table, TO_WRITE},
	{"table-init", NOTHING, .text = "{slot:A} {slot:i32} i32.const(2) table.init", choose_table, TO_WRITE},
	{"drop-elements", NOTHING, .text = SELDOM "if elem.drop end", choose_table},
	{"fence", NOTHING, .text = "atomic.fence"},
	{"tail-call", NOTHING, .text = "{i32} if {statements} {tail-call} end", needs, TAIL_CALLS},
	{"tail-call-over-operands", NOTHING, .text = "{i32} if {U} {tail-call} drop end", needs, TAIL_CALLS},
	{0},
};
/* clang-format on */

/* By the type that they give: FUNCREF for any reference. Each stands as often as its weight says.
 */
static LIST(const struct form *) chosen[NO_TYPE + 1];

static bool gives(const struct form *form, wasm_type type)
{
	static const struct {
		wasm_type first, last;
	} ranges[] = {
	    [A_VALUE] = {I32, FUNCREF},     [A_NUMBER] = {I32, V128},
	    [AN_INTEGER] = {I32, I64},      [AN_I32] = {I32, I32},
	    [AN_I64] = {I64, I64},          [A_FLOAT] = {F32, F64},
	    [A_VECTOR] = {V128, V128},      [A_REFERENCE] = {FUNCREF, FUNCREF},
	    [NOTHING] = {NO_TYPE, NO_TYPE},
	};
	return type >= ranges[form->gives].first && type <= ranges[form->gives].last;
}

static void choose_from(const struct form *forms, bool is_wanted, uint32_t least_weight)
{
	for (const struct form *form = forms; is_wanted && form->name; form++)
		for (uint32_t weight = least_weight + weight_of(form->name); weight--;)
			for (wasm_type type = 0; type < COUNT(chosen); type++)
				if (gives(form, type))
					APPEND(chosen[type], form);
}

void choose_forms(void)
{
	for (size_t i = 0; i < COUNT(chosen); i++)
		chosen[i].count = 0;
	choose_from(plain_forms, !policy.is_close_up, 0);
	choose_from(idioms, policy.has_idioms, 0);
	choose_from(reference_forms, policy.has_references, 1);
	choose_from(heap_forms, HAS(GC), 3);
	choose_from(exception_forms, HAS(TRY_TABLE), 1);
}

static bool try_form(struct draft *draft, const struct form *form, wasm_type type)
{
	struct filling filling = {.shape = "i32x4"};
	TYPE(&filling, 'T') = type;
	TYPE(&filling, 'U') = draw_type();
	const char *name = typed(form->name, NO_TYPE);
	/* The first look saves adding what would not be used. The second knows all the types. */
	if (!may_use(name) || !may_use(typed(form->name, type)) || !may_write(&filling, form->text) ||
	    (form->choose &&
	     !(form->choose(draft, &filling, form->wish) && may_write(&filling, form->text))))
		return false;
	note_use(draft, name);
	note_use(draft, typed(form->name, type));
	put_text(draft, &filling, form->text);
	return true;
}

bool put_form(struct draft *draft, wasm_type type)
{
	enum { ATTEMPTS = 8 };
	size_t kind = is_reference(type) ? FUNCREF : type;
	for (uint32_t attempt = 0; attempt < ATTEMPTS && chosen[kind].count; attempt++)
		if (try_form(draft, chosen[kind].at[draw_below(chosen[kind].count)],
		             type == NO_TYPE ? draw_type() : type))
			return true;
	return false;
}
