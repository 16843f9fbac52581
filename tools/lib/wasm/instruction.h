/* One instruction with its immediates. Shared with the code that runs on the target. */
#pragma once

#include "lib/wasm/cursor.h"

/* One with a prefix is 0xPPnnnn. */
enum opcode {
#define ROW(identifier, opcode, ...) OP_##identifier = (opcode),
#include "lib/wasm/instructions.def"
};

enum catch_kind { CATCH_TAG, CATCH_TAG_REF, CATCH_ALL, CATCH_ALL_REF };

/* A label of a br_table, or a handler of a try_table. */
struct wasm_target {
	uint32_t label, tag;
	enum catch_kind kind;
};

struct wasm_instruction {
	uint32_t opcode;
	/* Indices and constants, in their order. A vector fills both. The first is also the memory of
	 * an access, the signature of a block, the label of a cast, and a br_table's default. */
	uint64_t operand, second;
	uint64_t offset;
	uint8_t alignment, lane; /* the alignment as a power of two */
	wasm_type type; /* of a block, a select, a null or a test; or that a cast starts from */
	wasm_type cast_type;
	struct wasm_target *targets;
	uint32_t target_count;
};

/*
 * An opcode that is not known fails the cursor. The first passes over the targets, and the second
 * allocates them for the caller to free.
 */
struct wasm_instruction wasm_next_instruction(struct cursor *in);
struct wasm_instruction wasm_next_with_targets(struct cursor *in);
