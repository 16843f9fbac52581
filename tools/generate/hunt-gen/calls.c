/* Calls of earlier functions, directly or through the table. */
#include "generate/hunt-gen/hunt.h"

enum { MOST_STEPS = 3000 };

void put_types(struct text *out, const char *keyword, struct types types)
{
	text_printf(out, " (%s", keyword);
	FOR_EACH (type, types)
		text_printf(out, " %s", type_name(*type));
	text_put(out, ")");
}

static void inherit(struct draft *draft, const struct function *callee)
{
	for (size_t i = 0; i < callee->features.capacity; i++)
		if (callee->features.entries[i].key)
			note_use(draft, callee->features.entries[i].key);
	draft->function->steps += draft->repeats * callee->steps;
	draft->function->writes_state |= callee->writes_state;
}

/* Mostly the callee's own slot. Another may be empty, past the end or of another type. */
static void put_slot(struct draft *draft, size_t callee)
{
	if (chance(70) || !may_use("select")) {
		put_number(draft, number(I32, callee));
		return;
	}
	note_use(draft, "select");
	text_put(&draft->code, " (select");
	put_number(draft, number(I32, callee));
	put_number(draft, number(I32, draw_below(TABLE_SIZE + 1)));
	put_expression(draft, I32, EXACT);
	text_put(&draft->code, ")");
}

bool put_call(struct draft *draft, enum value_type type)
{
	const struct program *program = draft->program;
	bool is_indirect = program->tabled && program->functions.count >= program->tabled && chance(50);
	size_t choices = is_indirect ? program->tabled : program->functions.count;
	const char *features = is_indirect ? "call_indirect elem" : "call";
	size_t index = choices ? draw_below(choices) : 0;
	const struct function *callee = choices ? program->functions.at[index] : NULL;
	if (!callee || (type != NO_VALUE && callee->results.at[0] != type) || !may_use(features) ||
	    draft->function->steps + draft->repeats * callee->steps > MOST_STEPS)
		return false;

	note_use(draft, features);
	for (size_t i = 0; i < choices; i++)
		if (is_indirect || i == index)
			inherit(draft, program->functions.at[i]);
	if (is_indirect) {
		text_put(&draft->code, " (call_indirect");
		put_types(&draft->code, "param", callee->params);
		put_types(&draft->code, "result", callee->results);
	} else {
		text_printf(&draft->code, " (call $f%zu", index);
	}
	FOR_EACH (param, callee->params)
		put_expression(draft, *param, EXACT);
	if (is_indirect)
		put_slot(draft, index);
	text_put(&draft->code, ")");

	for (size_t i = callee->results.count; i-- > (type != NO_VALUE);) {
		text_put(&draft->code, " (local.set ");
		put_settable_local(draft, callee->results.at[i]);
		text_put(&draft->code, ")");
		note_use(draft, "local.set");
	}
	return true;
}
