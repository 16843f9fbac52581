/* Control, variables, bulk operations, and shapes of the stack that compilers of C never emit. */
#include "generate/hunt-gen/hunt.h"
#include "lib/record/shape.h"

/*
 * A form has a type T, which an expression gives, and another type U. In its text:
 *   %T %U     their names
 *   %t %u %i  an expression of T, of U, of i32
 *   %x        an operator on two Ts
 *   %s %r     statements, the function's results
 *   %v %w %g  a local of T, one of i32, a global of T
 *   %a %z     an address, a size
 *   %e %f     a slot of the table, a function for it
 *   %{ %[ %<  a new label: one that takes a T, one that takes nothing, a loop's
 *   %0 %1 %2  those labels again; %} ends the last
 *   %j %d     any label with the values that it takes, and a drop for each
 *   %n %k     the loop's counter, and its count
 */
#define COUNT_DOWN "(br_if %0 (local.tee %n (i32.sub (local.get %n) (i32.const 1))))"
#define IN_LOOP(type, body) "(local.set %n %k) (loop %< " type " " body "%})"

enum kind { EXPRESSION, I32_EXPRESSION, STATEMENT, WRITING_STATEMENT };

/* clang-format off */
static const struct form {
	const char *name;
	enum kind kind;
	const char *text, *traits;
} forms[] = {
	{"select", EXPRESSION, "(select %t %t %i)", ""},
	{"tee", EXPRESSION, "(local.tee %v %t)", ""},
	{"global", EXPRESSION, "(global.get %g)", ""},
	{"if-value", EXPRESSION, "%i (if %{ (result %T) (then %s %t) (else %s %t)%})", ""},
	{"block-value", EXPRESSION, "(block %{ (result %T) %s %t%})", ""},
	{"early-value", EXPRESSION, "(block %{ (result %T) (drop (br_if %0 %t %i)) %s %t%})", ""},
	{"kept-branch-value", EXPRESSION, "(block %{ (result %T) (%x (br_if %0 %t %i) %t)%})", ""},
	{"switch-value", EXPRESSION,
	 "(block %{ (result %T) (block %{ (result %T) (block %{ (result %T)"
	 " (br_table %2 %0 %1 %2 %t (i32.and %i (i32.const 7)))%}) (%x %t)%}) (%x %t)%})", ""},
	{"loop-value", EXPRESSION, IN_LOOP("(result %T)", "%s %t " COUNT_DOWN), ""},
	{"under-statements", EXPRESSION, "%t %s", ""},
	{"under-a-drop", EXPRESSION, "%t %u (drop)", ""},
	{"branch-over-operands", EXPRESSION, "(block %{ (result %T) %u %t %t (br %0)%})", ""},
	{"dead-code", EXPRESSION, "(block %{ (result %T) (br %0 %t) %s %t%})", ""},
	{"branch-in-operand", EXPRESSION, "(block %{ (result %T) (%x %t (br %0 %t))%})", ""},
	{"pressure", EXPRESSION, "%t %t %t %t %t %t (%x) (%x) (%x) (%x) (%x)", ""},
	{"high-pressure", EXPRESSION,
	 "%t %t %t %t %t %t %t %t %t %t %t %t %t %t %t %t %t (block (result %T) %s %t)"
	 " (%x) (%x) (%x) (%x) (%x) (%x) (%x) (%x) (%x) (%x) (%x) (%x) (%x) (%x) (%x) (%x) (%x)", ""},
	{"block-parameter", EXPRESSION, "%t (block %{ (param %T) (result %T) %s (%x %t)%})", "block-parameters"},
	{"if-parameter", EXPRESSION,
	 "%t %i (if %{ (param %T) (result %T) (then (%x %t)) (else %s)%})", "block-parameters"},
	{"loop-parameter", EXPRESSION,
	 "%t " IN_LOOP("(param %T) (result %T)", "(%x %t) " COUNT_DOWN), "block-parameters"},
	{"two-results", EXPRESSION,
	 "(block (result %T %T) %t %t (br_if 0 %i) (drop) %t) (%x)", "several-results"},
	{"mixed-results", EXPRESSION,
	 "%i (if (result %T %U) (then %t %u) (else %t %u)) (drop)", "several-results"},
	{"memory-size", I32_EXPRESSION, "(memory.size)", "memory"},
	{"table-size", I32_EXPRESSION, "(table.size 0)", "elem"},
	{"table-get", I32_EXPRESSION, "(ref.is_null (table.get 0 %e))", "elem"},

	{"drop", STATEMENT, "(drop %t)", ""},
	{"if", STATEMENT, "%i (if %[ (then %s)%})", ""},
	{"if-else", STATEMENT, "%i (if %[ (then %s) (else %s)%})", ""},
	{"skip", STATEMENT, "(block %[ %s (br_if %0 %i) %s%})", ""},
	{"loop", STATEMENT, IN_LOOP("", "(local.set %v %t) %s " COUNT_DOWN), ""},
	{"switch", STATEMENT,
	 "(block %[ (block %[ (block %[ (br_table %2 %1 %0 %1 (i32.and %i (i32.const 3)))%}) %s%}) %s%})", ""},
	{"wide-switch", STATEMENT, "(block %[ (block %[ (br_table %0 %1 %1 %0 %1 %i)%}) %s%})", ""},
	{"jump", STATEMENT, "%i (if (then (br %j)))", ""},
	{"conditional-jump", STATEMENT, "(br_if %j %i) %d", ""},
	{"return", STATEMENT, "%i (if (then %s (return %r)))", ""},
	{"return-over-operands", STATEMENT, "%i (if (then %u (return %r)))", ""},
	{"trap", STATEMENT, "(if (i32.eq %i %i) (then (unreachable)))", ""},
	{"set-global", WRITING_STATEMENT, "(global.set %g %t)", ""},
	{"fill", WRITING_STATEMENT, "(memory.fill %a %i %z)", "memory"},
	{"copy", WRITING_STATEMENT, "(memory.copy %a %a %z)", "memory"},
	{"init", WRITING_STATEMENT, "(memory.init $passive %a %z %z)", "memory data"},
	{"drop-data", WRITING_STATEMENT, "(if (i32.eq %i %i) (then (data.drop $passive)))", "memory data"},
	{"grow", WRITING_STATEMENT,
	 "(local.set %w (memory.grow (select (i32.const 1) %z %i)))", "memory"},
	{"table-set", WRITING_STATEMENT, "(table.set 0 %e (ref.func %f))", "elem"},
	{"table-fill", WRITING_STATEMENT, "(table.fill 0 %e (ref.null func) (i32.const 1))", "elem"},
	{"table-copy", WRITING_STATEMENT, "(table.copy %e %e (i32.const 2))", "elem"},
	{"table-grow", WRITING_STATEMENT,
	 "(local.set %w (table.grow 0 (ref.func %f) (i32.const 1)))", "elem"},
};
/* clang-format on */

struct filling {
	enum value_type type, other;
	uint32_t labels[3], label_count;
	uint32_t counter, count; /* the count is 0 until there is a counter */
	size_t jump_values;
};

/* The form's name and traits, and each instruction in its text. */
static const char *features_of(const struct form *form)
{
	static struct text features[COUNT(forms)];
	struct text *own = &features[form - forms];
	if (own->size)
		return own->data;
	text_printf(own, "form:%s %s", form->name, form->traits);
	for (const char *at = form->text; (at = strchr(at, '('));) {
		int size = (int)strcspn(++at, " )%");
		if (size &&
		    !has_word("then else param result local.get i32.const", format("%.*s", size, at)))
			text_printf(own, " %.*s", size, at);
	}
	return own->data;
}

static void open_label(struct draft *draft, struct filling *filling, char kind)
{
	struct label label = {draft->labels_made++, kind == '<',
	                      kind == '{' ? filling->type : NO_VALUE};
	APPEND(draft->labels, label);
	filling->labels[filling->label_count++] = label.number;
	draft->repeats *= label.is_loop ? filling->count : 1;
	text_printf(&draft->code, "$L%" PRIu32, label.number);
}

static void put_jump(struct draft *draft, struct filling *filling)
{
	size_t place = draw_below(draft->labels.count + 1);
	/* The function's own label has no name, but one round its body has. */
	if (place == draft->labels.count || draft->labels.at[place].is_loop) {
		draft->has_exit = true;
		text_put(&draft->code, "$exit");
		filling->jump_values = draft->function->results.count;
		put_results(draft);
		return;
	}
	struct label label = draft->labels.at[place];
	text_printf(&draft->code, "$L%" PRIu32, label.number);
	filling->jump_values = label.type != NO_VALUE;
	if (filling->jump_values)
		put_expression(draft, label.type, EXACT);
}

/* The counts of nested loops multiply, so the inner ones get less. */
static void put_counter(struct draft *draft, struct filling *filling)
{
	if (!filling->count) {
		filling->count = 1 + draw_below(draft->repeats > 200 ? 1 : draft->repeats > 20 ? 2 : 6);
		filling->counter = (uint32_t)draft->variables.count;
		APPEND(draft->variables, (struct variable){I32, true});
	}
	text_printf(&draft->code, "$v%" PRIu32, filling->counter);
}

static void fill(struct draft *draft, struct filling *filling, char mark)
{
	struct text *code = &draft->code;
	switch (mark) {
	case 'T':
	case 'U':
		text_put(code, type_name(mark == 'T' ? filling->type : filling->other));
		break;
	case 't':
	case 'u':
	case 'i':
		put_expression(draft,
		               mark == 't'   ? filling->type
		               : mark == 'u' ? filling->other
		                             : I32,
		               EXACT);
		break;
	case 'x': {
		const char *name = draw_plain_operator(filling->type);
		note_use(draft, name);
		text_put(code, name);
		break;
	}
	case 's':
		put_statements(draft, 2);
		break;
	case 'r':
		put_results(draft);
		break;
	case 'v':
	case 'w':
		put_settable_local(draft, mark == 'v' ? filling->type : I32);
		break;
	case 'g':
		put_global(draft, filling->type);
		break;
	case 'a':
		put_address(draft, END_WINDOW);
		break;
	case 'z':
		put_number(draft, number(I32, draw_below(WINDOW / 2 + 1)));
		break;
	case 'e':
		put_number(draft, number(I32, draw_below(TABLE_SIZE - 1 + chance(10))));
		break;
	case 'f':
		text_printf(code, "$f%" PRIu32, draw_below(draft->program->tabled));
		break;
	case '{':
	case '[':
	case '<':
		open_label(draft, filling, mark);
		break;
	case '}':
		if (draft->labels.at[--draft->labels.count].is_loop && filling->count)
			draft->repeats /= filling->count;
		break;
	case 'j':
		put_jump(draft, filling);
		break;
	case 'd':
		while (filling->jump_values--)
			text_put(code, " (drop)");
		break;
	case 'n':
		put_counter(draft, filling);
		break;
	case 'k':
		put_number(draft, number(I32, filling->count));
		break;
	default:
		text_printf(code, "$L%" PRIu32, filling->labels[mark - '0']);
	}
}

static bool fits(const struct draft *draft, const struct form *form, bool is_statement,
                 enum value_type type)
{
	bool has_table =
	    draft->program->tabled && draft->program->functions.count >= draft->program->tabled;
	if (is_statement != (form->kind >= STATEMENT) || (form->kind == I32_EXPRESSION && type != I32))
		return false;
	return (has_table || !has_word(form->traits, "elem")) &&
	       (!strstr(form->text, "%x") || draw_plain_operator(type)) && may_use(features_of(form)) &&
	       may_use(typed(form->name, type));
}

static const struct form *draw_form(const struct draft *draft, bool is_statement,
                                    enum value_type type)
{
	enum { ATTEMPTS = 40, GREATEST_WEIGHT = 10 };
	for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
		const struct form *form = &DRAW_FROM(forms);
		if (draw_below(GREATEST_WEIGHT) < weight_of(form->name) &&
		    fits(draft, form, is_statement, type))
			return form;
	}
	return NULL;
}

bool put_form(struct draft *draft, enum value_type type)
{
	struct filling filling = {.type = type == NO_VALUE ? draw_type() : type, .other = draw_type()};
	const struct form *form = draw_form(draft, type == NO_VALUE, filling.type);
	if (!form)
		return false;
	note_use(draft, features_of(form));
	note_use(draft, typed(form->name, filling.type));
	draft->function->writes_state |= form->kind == WRITING_STATEMENT;
	text_put(&draft->code, " ");
	for (const char *at = form->text; *at; at++)
		if (*at == '%')
			fill(draft, &filling, *++at);
		else
			text_add_byte(&draft->code, (uint8_t)*at);
	return true;
}
