#include "lib/wasm/host/temporaries.h"

uint32_t temporary(struct temporaries *temporaries, uint32_t operand, wasm_type type)
{
	uint32_t *local = &temporaries->locals[operand][type];
	if (!*local)
		*local = add_local(temporaries->module, temporaries->function, type) + 1;
	return *local - 1;
}

struct set_aside put_aside(struct text *code, struct temporaries *temporaries,
                           struct wasm_instruction instruction)
{
	const struct operation *operation = operation_of(instruction.opcode);
	struct set_aside operands = {.count = operation->take_count};
	for (uint32_t i = operands.count; i--;) {
		wasm_type type = operation->takes[i];
		if (type == CONTENT)
			type =
			    wasm_entity(temporaries->module, KIND_TABLE, (uint32_t)instruction.operand)->type;
		operands.locals[i] = temporary(temporaries, i, type > EXTERNREF ? I32 : type);
		PUT(code, OP_LOCAL_SET, operands.locals[i]);
	}
	return operands;
}

void put_back(struct text *code, struct set_aside operands)
{
	for (uint32_t i = 0; i < operands.count; i++)
		PUT(code, OP_LOCAL_GET, operands.locals[i]);
}

void put_address(struct text *code, struct set_aside operands, uint64_t offset)
{
	PUT(code, OP_LOCAL_GET, operands.locals[0]);
	if (offset) {
		put_i32(code, offset);
		PUT(code, OP_I32_ADD);
	}
}

void put_i32(struct text *code, uint64_t number)
{
	PUT(code, OP_I32_CONST, (uint64_t)(int32_t)number);
}

void put_parameters(struct text *code, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		PUT(code, OP_LOCAL_GET, i);
}
