/*
 * Lets a memory seem to shrink, so that its growth can be undone. A global says how many of its
 * last pages are hidden. memory.size leaves those out, and memory.grow takes them first.
 */
#include "lib/wasm/instrument/probe.h"

void put_visible_size(const struct wasm_module *module, const struct probe_map *map,
                      struct text *code, uint32_t memory)
{
	PUT(code, OP_MEMORY_SIZE, memory);
	PUT(code, OP_GLOBAL_GET, map->hidden_pages.at[memory]);
	PUT(code, FOR_ADDRESS(wasm_entity(module, KIND_MEMORY, memory)->is_64, SUB));
}

static void write_grow(struct instrumenter *instrumenter, uint32_t helper,
                       const struct typed_instruction *grow, struct text *code)
{
	(void)helper;
	enum { WANTED };
	uint32_t memory = (uint32_t)grow->is.operand,
	         hidden = instrumenter->map->hidden_pages.at[memory];
	wasm_type address = *grow->gives.at;
	bool is_64 = address == I64;
	struct wasm_instruction refusal = constant_of(address, (struct value){UINT64_MAX, 0});
	put_visible_size(instrumenter->module, instrumenter->map, code, memory);

	PUT(code, OP_LOCAL_GET, WANTED);
	PUT(code, OP_GLOBAL_GET, hidden);
	PUT(code, FOR_ADDRESS(is_64, GT_U));
	PUT(code, OP_IF, .type = NO_TYPE);
	encode_instruction(code, refusal);
	PUT(code, OP_LOCAL_GET, WANTED);
	PUT(code, OP_GLOBAL_GET, hidden);
	PUT(code, FOR_ADDRESS(is_64, SUB));
	PUT(code, OP_MEMORY_GROW, memory);
	encode_instruction(code, refusal);
	PUT(code, FOR_ADDRESS(is_64, EQ));
	PUT(code, OP_BR_IF, 1);
	PUT(code, OP_DROP);
	PUT(code, OP_LOCAL_GET, WANTED);
	PUT(code, OP_GLOBAL_SET, hidden);
	PUT(code, OP_END);

	PUT(code, OP_GLOBAL_GET, hidden);
	PUT(code, OP_LOCAL_GET, WANTED);
	PUT(code, FOR_ADDRESS(is_64, SUB));
	PUT(code, OP_GLOBAL_SET, hidden);
}

static bool instead(struct instrumenter *instrumenter, const struct typed_instruction *instruction)
{
	uint32_t opcode = instruction->is.opcode;
	if (!instrumenter->probes.hides_pages || (opcode != OP_MEMORY_SIZE && opcode != OP_MEMORY_GROW))
		return false;
	if (opcode == OP_MEMORY_SIZE)
		put_visible_size(instrumenter->module, instrumenter->map, &instrumenter->code,
		                 (uint32_t)instruction->is.operand);
	else
		call_helper(instrumenter, "grow", instruction, instruction->gives, instruction->gives,
		            write_grow);
	return true;
}

const struct probe hidden_page_probe = {.instead = instead};
