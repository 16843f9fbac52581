/* What a function can reach, as synth sees it: an indirect call reaches every element. */
#include "lib/wasm/host/code.h"
#include "review.h"

typedef LIST(uint32_t) indices;

/* The list after the last function's is of those that call indirectly. */
static indices *find_callers(const struct wasm_module *module)
{
	uint32_t tables = module->entities[KIND_FUNCTION].count;
	indices *callers = allocate((size_t)tables + 1, sizeof *callers);
	for (uint32_t function = 0; function < tables; function++)
		FOR_EACH_INSTRUCTION (each, wasm_entity(module, KIND_FUNCTION, function)->code)
			if (each.is.opcode == OP_CALL && each.is.operand < tables)
				APPEND(callers[each.is.operand], function);
			else if (effects_of(each.is.opcode) & CALLS_INDIRECTLY)
				APPEND(callers[tables], function);
	for (uint32_t i = 0; i < module->elements.count; i++)
		FOR_EACH (element, module->elements.at[i].functions)
			if (*element != WASM_NONE)
				APPEND(callers[*element], tables);
	return callers;
}

void spread_obstacles(const struct wasm_module *module, struct obstacle *obstacles)
{
	uint32_t tables = module->entities[KIND_FUNCTION].count;
	indices *callers = find_callers(module), queue = {0};
	for (uint32_t function = 0; function < tables; function++)
		if (obstacles[function].words)
			APPEND(queue, function);
	for (size_t i = 0; i < queue.count; i++) {
		uint32_t callee = queue.at[i];
		FOR_EACH (caller, callers[callee])
			if (!obstacles[*caller].words) {
				obstacles[*caller] = obstacles[callee];
				APPEND(queue, *caller);
			}
	}
	for (uint32_t node = 0; node <= tables; node++)
		free(callers[node].at);
	free(callers);
	free(queue.at);
}

bool uses_state(const struct wasm_entity *function)
{
	FOR_EACH_INSTRUCTION (each, function->code)
		if (effects_of(each.is.opcode) & ANY_EFFECT)
			return true;
	return false;
}
