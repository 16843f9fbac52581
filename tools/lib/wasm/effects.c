/* Spreads the effects of instructions up the call graph. What is not known may do anything. */
#include "lib/wasm/opcode.h"
#include "lib/wasm/wasm.h"

struct caller {
	uint32_t function;
	struct caller *next;
};

/* The node after the last function stands for the target of an indirect call. */
struct graph {
	uint32_t indirect;
	uint8_t *effects;
	struct caller **callers;
};

static void add_call(struct graph *graph, uint32_t from, uint32_t to)
{
	if (graph->callers[to] && graph->callers[to]->function == from)
		return;
	struct caller *caller = allocate(1, sizeof *caller);
	*caller = (struct caller){from, graph->callers[to]};
	graph->callers[to] = caller;
}

static bool is_constant_global(const struct wasm_module *module,
                               struct wasm_instruction instruction)
{
	return instruction.opcode == OP_GLOBAL_GET &&
	       instruction.operand < module->entities[KIND_GLOBAL].count &&
	       !wasm_entity(module, KIND_GLOBAL, (uint32_t)instruction.operand)->is_mutable;
}

static uint8_t own_effects(struct graph *graph, const struct wasm_module *module, uint32_t function)
{
	const struct wasm_entity *entity = wasm_entity(module, KIND_FUNCTION, function);
	if (entity->import != WASM_NONE)
		return bytes_are(module->imports.at[entity->import].module, "spectest")
		           ? 0
		           : READS_STATE | WRITES_STATE;

	uint8_t effects = 0;
	struct cursor code = cursor_over(entity->code);
	while (code.at != code.end) {
		struct wasm_instruction instruction = wasm_next_instruction(&code);
		uint16_t own = effects_of(instruction.opcode);
		if (own & CALLS_INDIRECTLY)
			add_call(graph, function, graph->indirect);
		else if (own & CALLS && instruction.operand < graph->indirect)
			add_call(graph, function, (uint32_t)instruction.operand);
		if (!is_constant_global(module, instruction))
			effects |= own & ANY_EFFECT;
	}
	return code.failed ? ANY_EFFECT : effects;
}

static void add_indirect_targets(struct graph *graph, const struct wasm_module *module,
                                 bool functions_move)
{
	bool is_open = functions_move;
	for (uint32_t i = 0; i < module->entities[KIND_TABLE].count; i++) {
		const struct wasm_entity *table = wasm_entity(module, KIND_TABLE, i);
		is_open |= table->import != WASM_NONE || table->code.size;
	}
	for (uint32_t i = 0; i < module->exports.count; i++)
		is_open |= module->exports.at[i].kind == KIND_TABLE;
	for (uint32_t i = 0; i < module->elements.count; i++)
		for (uint32_t k = 0; k < module->elements.at[i].functions.count; k++) {
			uint32_t function = module->elements.at[i].functions.at[k];
			if (function != WASM_NONE)
				add_call(graph, graph->indirect, function);
			else
				is_open |= module->entities[KIND_GLOBAL].count > 0;
		}
	if (is_open)
		graph->effects[graph->indirect] = READS_STATE | WRITES_STATE;
	for (uint32_t function = 0; is_open && function < graph->indirect; function++)
		add_call(graph, graph->indirect, function);
}

static void spread(struct graph *graph, uint8_t effect, uint32_t *pending)
{
	uint32_t count = 0;
	for (uint32_t node = 0; node <= graph->indirect; node++)
		if (graph->effects[node] & effect)
			pending[count++] = node;
	while (count)
		for (struct caller *caller = graph->callers[pending[--count]]; caller;
		     caller = caller->next)
			if (!(graph->effects[caller->function] & effect)) {
				graph->effects[caller->function] |= effect;
				pending[count++] = caller->function;
			}
}

uint8_t *wasm_effects(const struct wasm_module *module)
{
	uint32_t functions = module->entities[KIND_FUNCTION].count;
	size_t nodes = (size_t)functions + 1;
	struct graph graph = {functions, allocate(nodes, 1), allocate(nodes, sizeof(struct caller *))};
	uint8_t all = 0;
	for (uint32_t function = 0; function < functions; function++)
		all |= graph.effects[function] = own_effects(&graph, module, function);
	add_indirect_targets(&graph, module, all & MOVES_FUNCTIONS);

	uint32_t *pending = allocate(nodes, sizeof *pending);
	for (uint32_t effect = 1; effect < ANY_EFFECT; effect <<= 1)
		spread(&graph, (uint8_t)effect, pending);
	return graph.effects;
}
