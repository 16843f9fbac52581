/* Marks each block that is entered, with a bit in a global. */
#include "lib/wasm/instrument/probe.h"

bool begins_block(const struct typed_instruction *instruction)
{
	uint32_t opcode = instruction->is.opcode, next = instruction[1].is.opcode;
	return next != OP_END && next != OP_ELSE &&
	       (opcode == OP_LOOP || opcode == OP_IF || opcode == OP_ELSE || opcode == OP_BR_IF ||
	        opcode == OP_END);
}

static void mark(struct instrumenter *instrumenter)
{
	struct probe_map *map = instrumenter->map;
	uint32_t block = map->blocks++;
	if (block % MARKS_IN_A_GLOBAL == 0)
		APPEND(map->marks, add_global(instrumenter->module, I64, (struct value){0, 0}));
	uint32_t global = map->marks.at[block / MARKS_IN_A_GLOBAL];
	PUT(&instrumenter->code, OP_GLOBAL_GET, global);
	PUT(&instrumenter->code, OP_I64_CONST, UINT64_C(1) << block % MARKS_IN_A_GLOBAL);
	PUT(&instrumenter->code, OP_I64_OR);
	PUT(&instrumenter->code, OP_GLOBAL_SET, global);
	map->functions.at[map->functions.count - 1].count++;
}

static void mark_entry(struct instrumenter *instrumenter)
{
	struct probe_map *map = instrumenter->map;
	if (!instrumenter->probes.marks_blocks)
		return;
	APPEND(map->functions, (struct function_blocks){instrumenter->function, map->blocks, 0});
	mark(instrumenter);
}

static void mark_block(struct instrumenter *instrumenter,
                       const struct typed_instruction *instruction)
{
	if (instrumenter->probes.marks_blocks && begins_block(instruction))
		mark(instrumenter);
}

const struct probe block_probe = {.on_entry = mark_entry, .after = mark_block};
