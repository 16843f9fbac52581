/* Calls of earlier functions: directly, through a table or through a reference, and perhaps as a
 * tail. */
#include "generate/hunt-gen/hunt.h"

void inherit(struct function *caller, const struct function *callee, uint64_t repeats)
{
	for (size_t i = 0; i < callee->features.capacity; i++)
		if (callee->features.entries[i].key)
			map_add(&caller->features, callee->features.entries[i].key);
	caller->steps += repeats * callee->steps;
	caller->effects |= callee->effects;
}

/* Mostly the callee's own slot. Another may be empty, past the end or of another type. */
static uint32_t put_slot_of(struct draft *draft, const struct function *callee)
{
	uint32_t table = draw_table(draft, FUNCREF);
	wasm_type type = address_type(draft, KIND_TABLE, table);
	for (size_t slot = 0; slot < draft->program->referable.count; slot++)
		if (draft->program->referable.at[slot] == callee)
			put_number(draft, type, chance(4) ? slot + far_away(type) : slot);
	if (chance(30))
		try_text(draft, type, "{slot} {i32} select");
	return table;
}

static bool fits(const struct draft *draft, const struct types *results, uint32_t opcode,
                 wasm_type type)
{
	struct wasm_module *module = draft->program->module;
	if (!(effects_of(opcode) & JUMPS))
		return type == NO_TYPE || (results->count && is_subtype(module, *results->at, type));
	const struct types *own = &draft->function->results;
	bool all_fit = results->count == own->count;
	for (uint32_t i = 0; all_fit && i < own->count; i++)
		all_fit = is_subtype(module, results->at[i], own->at[i]);
	return all_fit;
}

static bool try_call(struct draft *draft, struct function *callee, uint32_t opcode, wasm_type type)
{
	const struct program *program = draft->program;
	bool is_direct = has_immediate(opcode, FUNCTION_INDEX);
	struct types results = callee->results;
	uint32_t named = is_direct ? callee->index : callee->type;
	if (!is_direct && program->module->signatures.at[named].supertype && chance(50)) {
		named = index_of_type(program->module->signatures.at[named].supertype);
		results = copy_types(program->module->signatures.at[named].results);
	}
	if (!fits(draft, &results, opcode, type) || !may_have(operation_of(opcode)) ||
	    (is_referable(draft->function) &&
	     (effects_of(opcode) | callee->effects) & CALLS_INDIRECTLY) ||
	    draft->function->steps + draft->repeats * callee->steps > MOST_STEPS)
		return false;

	callee->is_called = true;
	if (is_direct)
		inherit(draft->function, callee, draft->repeats);
	else
		FOR_EACH (each, program->referable)
			inherit(draft->function, *each, draft->repeats);
	put_values(draft, &callee->params);
	uint32_t table = has_immediate(opcode, TABLE_INDEX) ? put_slot_of(draft, callee) : 0;
	if (!is_direct && !has_immediate(opcode, TABLE_INDEX))
		put_text(draft, WITH_TYPE(reference_to(named)), "{object}");
	PUT_OP(draft, opcode, named, table);
	for (size_t i = results.count; !(effects_of(opcode) & JUMPS) && i-- > (type != NO_TYPE);)
		PUT_OP(draft, OP_LOCAL_SET, draw_settable_local(draft, results.at[i]));
	return true;
}

static bool try_any_call(struct draft *draft, const uint32_t opcodes[3], wasm_type type)
{
	const struct program *program = draft->program;
	if (program->referable.count && chance(50)) {
		bool by_reference = HAS(FUNCTION_REFERENCES) && chance(50);
		return (by_reference || may_use("elem")) &&
		       try_call(draft, program->referable.at[draw_below(program->referable.count)],
		                opcodes[1 + by_reference], type);
	}
	return program->functions.count &&
	       try_call(draft, program->functions.at[draw_below(program->functions.count)], *opcodes,
	                type);
}

bool put_call(struct draft *draft, wasm_type type)
{
	return try_any_call(draft, (uint32_t[]){OP_CALL, OP_CALL_INDIRECT, OP_CALL_REF}, type);
}

bool put_tail_call(struct draft *draft)
{
	enum { ATTEMPTS = 6 };
	for (uint32_t attempt = 0; HAS(TAIL_CALL) && attempt < ATTEMPTS; attempt++)
		if (try_any_call(draft,
		                 (uint32_t[]){OP_RETURN_CALL, OP_RETURN_CALL_INDIRECT, OP_RETURN_CALL_REF},
		                 NO_TYPE))
			return true;
	return false;
}

void call_what_no_script_can(struct draft *draft)
{
	FOR_EACH (each, draft->program->functions)
		if (!is_invocable(*each) && !(*each)->is_called && chance(50))
			try_call(draft, *each, OP_CALL, NO_TYPE);
}

/* An argument gives the depth. It is kept in a counter, since other code may set a parameter. */
void put_recursion(struct draft *draft)
{
	enum { LEVELS = 3 };
	struct function *function = draft->function;
	uint32_t place = 0;
	while (place < function->params.count && function->params.at[place] != I32)
		place++;
	if (place == function->params.count || !may_have(operation_of(OP_I32_REM_U)) ||
	    !try_use(draft, "recursion"))
		return;
	if (function->index == WASM_NONE)
		function->index = add_function(draft->program->module, LISTED(function->params),
		                               LISTED(function->results), NULL);
	struct filling filling = {0};
	PUT_OP(draft, OP_LOCAL_GET, place);
	put_number(draft, I32, LEVELS);
	draft->repeats = LEVELS;
	put_text(draft, &filling, "i32.rem_u local.set(n:i32) {statements} local.get(n) if");
	for (uint32_t i = 0; i < function->params.count; i++)
		if (i == place)
			put_text(draft, &filling, "local.get(n) i32.const(1) i32.sub");
		else
			put_expression(draft, function->params.at[i], EXACT);
	bool is_tail = HAS(TAIL_CALL) && chance(50);
	PUT_OP(draft, is_tail ? OP_RETURN_CALL : OP_CALL, function->index);
	for (size_t i = function->results.count; !is_tail && i--;)
		PUT_OP(draft, OP_LOCAL_SET, draw_settable_local(draft, function->results.at[i]));
	put_text(draft, &filling, "end");
}
