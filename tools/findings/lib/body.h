/* The code of one function, as expressions that can be cut, copied and put back. */
#pragma once

#include "lib/wasm/host/typing.h"

/* An instruction that is to be written, and the typed one whose labels it has. */
struct insertion {
	struct wasm_instruction is;
	const struct typed_instruction *first, *origin;
};

/* By the place of an instruction. */
struct expression {
	/* Where the code that computes it begins. WASM_NONE if an operand is not a whole expression. */
	uint32_t start;
	uint32_t user; /* the whole expression of which it is an operand, or WASM_NONE */
	const uint32_t
	    *operands; /* what gave each; WASM_NONE for a block's parameter, or in dead code */

	bool is_cut;
	LIST(struct insertion) before;
};

struct body {
	struct wasm_module *module;
	uint32_t function;
	struct typed_code code;
	struct expression *expressions;
	uint32_t *operands;
	uint32_t first_changed;
};

/* False if the function is imported or not well typed. Either way it must be closed. */
bool body_open(struct body *body, struct wasm_module *module, uint32_t function);
void body_close(struct body *body);

/* The type of a whole expression with one result, or else NO_TYPE. */
wasm_type type_at(const struct body *body, uint32_t place);
/* The place of that operand, if it is such an expression, or else WASM_NONE. */
uint32_t operand_of(const struct body *body, uint32_t place, size_t index);

bool is_parameter(const struct body *body, uint32_t place);

/* Changes are noted, and take effect together. Until then every place and type stays as it is. */
void cut(struct body *body, uint32_t first, uint32_t last);
/* The instruction with its block, and with its operands if it is a whole expression. */
void cut_expression(struct body *body, uint32_t place);
/* Such as a condition. One that is no whole expression is dropped instead. */
void cut_last_operand(struct body *body, uint32_t place);
void insert(struct body *body, uint32_t before, struct wasm_instruction instruction);
void insert_copy(struct body *body, uint32_t before, const struct body *from, uint32_t first,
                 uint32_t last);
/* Puts one instruction in the place of a whole expression. */
void replace(struct body *body, uint32_t place, struct wasm_instruction instruction);
/* Each branch keeps its target. One whose target is gone leaves the code ill typed. Gives
 * true, as an edit that has applied does. */
bool commit(struct body *body);
