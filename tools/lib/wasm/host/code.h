/* Writes instructions and types in the binary format. */
#pragma once

#include "lib/wasm/host/encode.h"
#include "lib/wasm/host/operation.h"

#define INSTRUCTION(...) ((struct wasm_instruction){.opcode = __VA_ARGS__})

void encode_instruction(struct text *code, struct wasm_instruction instruction);
/* As in PUT(code, OP_LOCAL_GET, 0) and PUT(code, OP_IF, .type = NO_TYPE). */
#define PUT(code, ...) encode_instruction(code, INSTRUCTION(__VA_ARGS__))

/* Of a number or a vector. For a reference it is the null, whatever the bits. */
struct wasm_instruction constant_of(wasm_type type, struct value bits);
void encode_type(struct text *out, wasm_type type);

/* `each.is` is the instruction, without its targets. Code that cannot be read ends the loop. */
#define FOR_EACH_INSTRUCTION(each, code)                                                           \
	for (struct {                                                                                  \
		     struct cursor in;                                                                     \
		     struct wasm_instruction is;                                                           \
	     } each = {.in = cursor_over(code)};                                                       \
	     each.in.at != each.in.end &&                                                              \
	     (each.is = wasm_next_instruction(&each.in), !each.in.failed);)
