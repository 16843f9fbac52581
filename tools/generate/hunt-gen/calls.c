/* Calls of earlier functions, directly or through a table. */
#include "generate/hunt-gen/hunt.h"

enum { MOST_STEPS = 3000 };

static void inherit(struct draft *draft, const struct function *callee)
{
	for (size_t i = 0; i < callee->features.capacity; i++)
		if (callee->features.entries[i].key)
			note_use(draft, callee->features.entries[i].key);
	draft->function->steps += draft->repeats * callee->steps;
	draft->function->effects |= callee->effects;
}

/* Mostly the callee's own slot. Another may be empty, past the end or of another type. */
static void put_indirect_call(struct draft *draft, size_t slot)
{
	const struct program *program = draft->program;
	FOR_EACH (each, program->referable)
		inherit(draft, *each);
	put_number(draft, I32, slot);
	if (chance(30))
		try_text(draft, I32, "{slot} {i32} select");
	uint32_t callee = program->referable.at[slot]->index, table = draw_table(draft);
	PUT_OP(draft, OP_CALL_INDIRECT, wasm_entity(program->module, KIND_FUNCTION, callee)->signature,
	       table);
}

bool put_call(struct draft *draft, wasm_type type)
{
	const struct program *program = draft->program;
	bool is_indirect = program->referable.count && !draft->function->is_referable && chance(50);
	size_t choices = is_indirect ? program->referable.count : program->functions.count;
	if (!choices || !(is_indirect ? may_use("call_indirect") && may_use("elem") : may_use("call")))
		return false;
	size_t place = draw_below(choices);
	const struct function *callee = (is_indirect ? program->referable.at : program->functions.at)[place];
	if ((type != NO_TYPE && callee->results.at[0] != type) ||
	    draft->function->steps + draft->repeats * callee->steps > MOST_STEPS)
		return false;

	put_values(draft, &callee->params);
	if (is_indirect) {
		put_indirect_call(draft, place);
	} else {
		inherit(draft, callee);
		PUT_OP(draft, OP_CALL, callee->index);
	}
	for (size_t i = callee->results.count; i-- > (type != NO_TYPE);)
		PUT_OP(draft, OP_LOCAL_SET, draw_settable_local(draft, callee->results.at[i]));
	return true;
}
