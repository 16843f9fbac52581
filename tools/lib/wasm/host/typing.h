/* The code of a function, with what each instruction takes from the stack and gives to it. */
#pragma once

#include "lib/wasm/host/subtype.h"

struct typed_instruction {
	struct wasm_instruction is;
	const struct operation *operation;
	struct bytes encoded;
	/* It takes the types that it finds. One that opens a block stands for the whole block. */
	struct type_list takes, gives;
	uint32_t block; /* where the block round it opens, or WASM_NONE in the function's own */
	uint32_t last;  /* where the block that it opens ends; for any other, its own place */
	bool is_dead;
};

struct typed_code {
	struct typed_instruction *at; /* with the function's `end` */
	size_t count, capacity;
	/*
	 * False if the types do not fit, and then the instructions stop short. It is no validator: it
	 * does not look at mutability, alignment, lanes, segments, or whether a local has been set.
	 */
	bool is_well_typed;
	LIST(wasm_type) types; /* behind the lists */
};

/* It borrows the module's code. */
struct typed_code type_function(struct wasm_module *module, uint32_t function);
void typed_code_free(struct typed_code *code);
