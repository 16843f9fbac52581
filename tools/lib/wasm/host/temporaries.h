/* Locals in which added code keeps an instruction's operands while it looks at them. */
#pragma once

#include "lib/wasm/host/module.h"

enum { MOST_OPERANDS = 3 };

/* Of one function. At first, all but the first two fields are zero. */
struct temporaries {
	struct wasm_module *module;
	uint32_t function;
	uint32_t locals[MOST_OPERANDS][EXTERNREF + 1]; /* one more than each index, or 0 */
};

struct set_aside {
	uint32_t locals[MOST_OPERANDS], count;
};

uint32_t temporary(struct temporaries *temporaries, uint32_t operand, wasm_type type);
/* Takes the operands of an instruction on a memory or a table of 32 bits off the stack. */
struct set_aside put_aside(struct text *code, struct temporaries *temporaries,
                           struct wasm_instruction instruction);
void put_back(struct text *code, struct set_aside operands);
/* The first operand, with an access's offset added. */
void put_address(struct text *code, struct set_aside operands, uint64_t offset);
/* An i32.const of the low 32 bits. */
void put_i32(struct text *code, uint64_t number);
void put_parameters(struct text *code, uint32_t count);
