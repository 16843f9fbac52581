/* What typing.c, which keeps the stack, shares with operands.c, which knows the instructions. */
#pragma once

#include "lib/wasm/host/subtype.h"

struct frame {
	uint32_t opening; /* its place, or WASM_NONE */
	uint32_t opcode;  /* that began this part of it */
	struct type_list params, results;
	wasm_type only_result; /* in the place of those, or NO_TYPE */
	size_t height;
	bool is_dead;
};

struct typer {
	struct wasm_module *module;
	uint32_t function;
	LIST(struct frame) frames;
	LIST(wasm_type) stack;
	LIST(wasm_type) takes, gives; /* of the instruction in hand */
	bool has_failed;
};

/* Counted from the top. BOTTOM_TYPE for one that dead code lacks. */
wasm_type operand_at(struct typer *typer, size_t depth);
struct type_list results_of(const struct frame *frame);
/* Sets `takes` to the types that the instruction wants, and `gives` to its results. */
void find_operands(struct typer *typer, struct wasm_instruction instruction);
/* These fail the typer if there is no such thing. */
const struct wasm_signature *signature_at(struct typer *typer, uint64_t index);
struct type_list values_of_tag(struct typer *typer, uint64_t tag);
