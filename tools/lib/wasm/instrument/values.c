/* Keeps the last value that each instruction gave. */
#include "lib/wasm/instrument/probe.h"

static void trace(struct instrumenter *instrumenter, const struct typed_instruction *instruction)
{
	/* A block has given its value once it has ended. */
	if (instruction->is.opcode == OP_END)
		instruction = instrumenter->first + instruction->block;
	else if (instruction->operation->effects & OPENS_BLOCK)
		return;
	if (instrumenter->map->traced.count == instrumenter->probes.most_traced ||
	    instruction->is_dead || instruction->gives.count != 1 || *instruction->gives.at > V128 ||
	    same(instruction->operation->family, "constants"))
		return;

	uint32_t global =
	    add_global(instrumenter->module, *instruction->gives.at, (struct value){NEVER_RAN, 0});
	PUT(&instrumenter->code, OP_GLOBAL_SET, global);
	PUT(&instrumenter->code, OP_GLOBAL_GET, global);
	struct text getter = {0};
	PUT(&getter, OP_GLOBAL_GET, global);
	APPEND(instrumenter->map->traced,
	       (struct traced_value){
	           instrumenter->function, (uint32_t)(instruction - instrumenter->first),
	           add_function(instrumenter->module, NO_TYPES, instruction->gives, &getter)});
}

const struct probe value_probe = {.after = trace};
