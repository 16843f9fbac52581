/* What the table says of each instruction. */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/host/proposal-set.h"
#include "lib/wasm/instruction.h"
#include "lib/wasm/opcode.h"

/* In the place of a type that depends on an immediate, or on an operand. */
enum {
	ADDRESS = BY_SIGNATURE + 1, /* of the memory or table that the first immediate names */
	SECOND_ADDRESS,
	NARROWER_ADDRESS,
	CONTENT,   /* of the local, global, table, field or array */
	REFERENCE, /* to the type that the first immediate names */
	SECOND_REFERENCE,
	NEW_REFERENCE,
	GIVEN_TYPE, /* the immediate itself */
	TOP_TYPE,   /* of its hierarchy */
	ANY_TYPE,   /* whatever the operand has */
};

struct operation {
	uint32_t opcode;
	const char *name;
	const char *family; /* what a compiler tends to have or to lack as a whole */
	wasm_type takes[5], gives[2];
	uint8_t take_count, give_count;
	uint8_t width; /* in bytes, of an access or of a lane */
	uint16_t effects;
	uint32_t proposals; /* none for WebAssembly 1.0 */
};

/* NULL past the last, or if there is none. */
const struct operation *operation_at(size_t index);
const struct operation *operation_of(uint32_t opcode);
const struct operation *operation_named(const char *name);
#define FOR_EACH_OPERATION(each)                                                                   \
	for (const struct operation *each = operation_at(0); each;                                     \
	     each = operation_at((size_t)(each - operation_at(0)) + 1))
