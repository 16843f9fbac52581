/* Notes when the code gets a result that the spec leaves open: a computed NaN, or a relaxed one. */
#include "lib/wasm/instrument/probe.h"

/* It takes the instruction's result, and gives it back. */
static void write_nan_test(struct instrumenter *instrumenter, uint32_t helper,
                           const struct typed_instruction *instruction, struct text *code)
{
	(void)helper;
	const struct operation *operation = instruction->operation;
	PUT(code, OP_LOCAL_GET, 0);
	PUT(code, OP_LOCAL_GET, 0);
	if (*operation->gives == V128) {
		PUT(code, operation->width == 8 ? OP_F64X2_NE : OP_F32X4_NE);
		PUT(code, OP_V128_ANY_TRUE);
	} else {
		PUT(code, *operation->gives == F64 ? OP_F64_NE : OP_F32_NE);
	}
	PUT(code, OP_IF, .type = NO_TYPE);
	put_event(instrumenter->map, code, EVENT_OPEN_RESULT);
	PUT(code, OP_END);
	PUT(code, OP_LOCAL_GET, 0);
}

static void watch(struct instrumenter *instrumenter, const struct typed_instruction *instruction)
{
	if (!instrumenter->probes.notes_open_results)
		return;
	if (instruction->operation->effects & OPEN_RESULT)
		put_event(instrumenter->map, &instrumenter->code, EVENT_OPEN_RESULT);
	else if (instruction->operation->effects & OPEN_NAN)
		call_helper(instrumenter, "note NaNs", instruction, instruction->gives, instruction->gives,
		            write_nan_test);
}

const struct probe open_result_probe = {.after = watch};
