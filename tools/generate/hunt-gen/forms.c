/* Control, variables, bulk operations, and shapes of the stack that compilers of C never emit. */
#include "generate/hunt-gen/hunt.h"

enum gives { A_VALUE, AN_I32, NOTHING };

/* Each chooses what a form works on, or says that there is nothing fit. */
static bool in_memory(struct draft *draft, struct filling *filling)
{
	if (may_use("memory"))
		filling->target = draw_memory(draft);
	return may_use("memory");
}

static bool from_data(struct draft *draft, struct filling *filling)
{
	return may_use("data") && in_memory(draft, filling);
}

static bool in_table(struct draft *draft, struct filling *filling)
{
	if (!draft->program->referable.count || !may_use("elem"))
		return false;
	filling->target = draw_table(draft);
	return true;
}

static bool with_parameters(struct draft *draft, struct filling *filling)
{
	(void)filling;
	return try_use(draft, "block-parameters");
}

static bool with_results(struct draft *draft, struct filling *filling)
{
	(void)filling;
	return try_use(draft, "several-results");
}

#define COUNTED "{count} local.set(n:i32) "
#define COUNT_DOWN " local.get(n) i32.const(1) i32.sub local.tee(n) br_if(0) "
#define SELDOM "{i32} {i32} i32.eq "
#define FOUR(text) text " " text " " text " " text " "

/* notation.c explains the text. */
/* clang-format off */
static const struct form {
	const char *name;
	enum gives gives;
	bool (*choose)(struct draft *, struct filling *);
	const char *text;
} forms[] = {
	{"select", A_VALUE, NULL, "{T} {T} {i32} select"},
	{"tee", A_VALUE, NULL, "{T} local.tee(T)"},
	{"global", A_VALUE, NULL, "global.get(T)"},
	{"if-value", A_VALUE, NULL, "{i32} if(T) {statements} {T} else {statements} {T} end"},
	{"block-value", A_VALUE, NULL, "block(T) {statements} {T} end"},
	{"early-value", A_VALUE, NULL, "block(T) {T} {i32} br_if(0) drop {statements} {T} end"},
	{"kept-branch-value", A_VALUE, NULL, "block(T) {T} {i32} br_if(0) {T} {op} end"},
	{"switch-value", A_VALUE, NULL,
	 "block(T) block(T) block(T) {T} {i32} i32.const(7) i32.and br_table(0,2,1,0) end"
	 " {T} {op} end {T} {op} end"},
	{"loop-value", A_VALUE, NULL, COUNTED "loop(T) {statements} {T}" COUNT_DOWN "end"},
	{"under-statements", A_VALUE, NULL, "{T} {statements}"},
	{"under-a-drop", A_VALUE, NULL, "{T} {U} drop"},
	{"branch-over-operands", A_VALUE, NULL, "block(T) {U} {T} {T} br(0) end"},
	{"dead-code", A_VALUE, NULL, "block(T) {T} br(0) {statements} {T} end"},
	{"branch-in-operand", A_VALUE, NULL, "block(T) {T} {T} br(0) {op} end"},
	{"pressure", A_VALUE, NULL, FOUR("{T}") "{T} {T} {op} " FOUR("{op}")},
	{"high-pressure", A_VALUE, NULL,
	 FOUR(FOUR("{T}")) "{T} block(T) {statements} {T} end {op} " FOUR(FOUR("{op}"))},
	{"block-parameter", A_VALUE, with_parameters, "{T} block(T>T) {statements} {T} {op} end"},
	{"if-parameter", A_VALUE, with_parameters, "{T} {i32} if(T>T) {T} {op} else {statements} end"},
	{"loop-parameter", A_VALUE, with_parameters, "{T} " COUNTED "loop(T>T) {T} {op}" COUNT_DOWN "end"},
	{"two-results", A_VALUE, with_results, "block(T,T) {T} {T} {i32} br_if(0) drop {T} end {op}"},
	{"mixed-results", A_VALUE, with_results, "{i32} if(T,U) {T} {U} else {T} {U} end drop"},
	{"memory-size", AN_I32, in_memory, "memory.size"},
	{"table-size", AN_I32, in_table, "table.size"},
	{"table-get", AN_I32, in_table, "{slot:A} table.get ref.is_null"},

	{"drop", NOTHING, NULL, "{T} drop"},
	{"if", NOTHING, NULL, "{i32} if {statements} end"},
	{"if-else", NOTHING, NULL, "{i32} if {statements} else {statements} end"},
	{"skip", NOTHING, NULL, "block {statements} {i32} br_if(0) {statements} end"},
	{"loop", NOTHING, NULL, COUNTED "loop {T} local.set(T) {statements}" COUNT_DOWN "end"},
	{"switch", NOTHING, NULL,
	 "block block block {i32} i32.const(3) i32.and br_table(0,1,2,1) end"
	 " {statements} end {statements} end"},
	{"wide-switch", NOTHING, NULL, "block block {i32} br_table(1,0,0,1,0) end {statements} end"},
	{"jump", NOTHING, NULL, "{i32} if {label-values} br(label) end"},
	{"conditional-jump", NOTHING, NULL, "{label-values} {i32} br_if(label) {label-drops}"},
	{"return", NOTHING, NULL, "{i32} if {statements} {results} return end"},
	{"return-over-operands", NOTHING, NULL, "{i32} if {U} {results} return end"},
	{"trap", NOTHING, NULL, SELDOM "if unreachable end"},
	{"set-global", NOTHING, NULL, "{T} global.set(T)"},
	{"fill", NOTHING, in_memory, "{address:A} {i32} {size:A} memory.fill"},
	{"copy", NOTHING, in_memory, "{address:A} {address:A} {size:A} memory.copy"},
	{"init", NOTHING, from_data, "{address:A} {size:i32} {size:i32} memory.init"},
	{"drop-data", NOTHING, from_data, SELDOM "if data.drop end"},
	{"grow", NOTHING, in_memory, "A.const(1) {size:A} {i32} select memory.grow local.set(A)"},
	{"table-set", NOTHING, in_table, "{slot:A} {function} table.set"},
	{"table-fill", NOTHING, in_table, "{slot:A} {null} A.const(1) table.fill"},
	{"table-copy", NOTHING, in_table, "{slot:A} {slot:A} A.const(2) table.copy"},
	{"table-grow", NOTHING, in_table, "{function} A.const(1) table.grow local.set(A)"},
};
/* clang-format on */

/* Expressions and statements. Each stands as often as its weight says. */
static LIST(const struct form *) chosen[2];

void choose_forms(void)
{
	chosen[0].count = chosen[1].count = 0;
	for (const struct form *form = forms; form < forms + COUNT(forms); form++)
		for (uint32_t weight = weight_of(form->name); weight--;)
			APPEND(chosen[form->gives == NOTHING], form);
}

static bool try_form(struct draft *draft, const struct form *form, wasm_type type)
{
	struct filling filling = {0};
	TYPE(&filling, 'T') = type;
	TYPE(&filling, 'U') = draw_type();
	const char *name = typed(form->name, NO_TYPE);
	if ((form->gives == AN_I32 && type != I32) || !may_use(name) ||
	    !may_use(typed(form->name, type)) || !may_write(&filling, form->text) ||
	    (form->choose && !form->choose(draft, &filling)))
		return false;
	note_use(draft, name);
	note_use(draft, typed(form->name, type));
	put_text(draft, &filling, form->text);
	return true;
}

bool put_form(struct draft *draft, wasm_type type)
{
	enum { ATTEMPTS = 8 };
	bool is_statement = type == NO_TYPE;
	for (uint32_t attempt = 0; attempt < ATTEMPTS && chosen[is_statement].count; attempt++)
		if (try_form(draft, chosen[is_statement].at[draw_below(chosen[is_statement].count)],
		             is_statement ? draw_type() : type))
			return true;
	return false;
}
