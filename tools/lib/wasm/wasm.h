/*
 * Reads what a binary module declares: signatures, imports, exports and segments. It does not
 * validate, but every index that it stores is in range. Shared with the code that runs on the
 * target.
 */
#pragma once

#include "lib/base/bytes.h"
#include "lib/wasm/value.h"

#define WASM_VECTOR(type)                                                                          \
	struct {                                                                                       \
		type *at;                                                                                  \
		uint32_t count;                                                                            \
	}
#define WASM_NONE UINT32_MAX
enum { WASM_PAGE = 65536 };

enum wasm_section {
	SECTION_CUSTOM,
	SECTION_TYPE,
	SECTION_IMPORT,
	SECTION_FUNCTION,
	SECTION_TABLE,
	SECTION_MEMORY,
	SECTION_GLOBAL,
	SECTION_EXPORT,
	SECTION_START,
	SECTION_ELEMENT,
	SECTION_CODE,
	SECTION_DATA,
	SECTION_DATA_COUNT,
	SECTION_TAG,
	SECTION_KINDS,
};

enum wasm_kind { KIND_FUNCTION, KIND_TABLE, KIND_MEMORY, KIND_GLOBAL, KIND_TAG, KINDS };

struct wasm_types {
	enum value_type *at;
	uint32_t count;
	struct bytes encoded; /* with its count */
};

struct wasm_signature {
	bool is_function; /* not a struct or an array */
	struct wasm_types params, results;
};

/* A function, table, memory, global or tag, imported or defined. Each uses the fields it needs. */
struct wasm_entity {
	uint32_t import; /* its place among the imports, or WASM_NONE */
	uint32_t signature;
	uint32_t locals; /* that a function declares, without its parameters; at most UINT32_MAX */
	enum value_type type;
	bool is_mutable;
	uint64_t minimum, maximum; /* UINT64_MAX for no maximum */
	bool is_64, is_shared, has_byte_pages;
	struct bytes encoded_type; /* of a global */
	struct bytes code;         /* a function's body past its locals, or an initial value */
};

struct wasm_import {
	struct bytes module, name;
	enum wasm_kind kind;
	uint32_t index;
};

struct wasm_export {
	struct bytes name;
	enum wasm_kind kind;
	uint32_t index;
};

struct wasm_segment {
	bool is_active;
	uint32_t target;     /* the memory or table of an active one */
	struct bytes offset; /* an expression */
	struct bytes data;
	WASM_VECTOR(uint32_t) functions; /* WASM_NONE for an element that is no ref.func */
};

struct wasm_module {
	struct bytes sections[SECTION_KINDS];
	WASM_VECTOR(struct wasm_signature) signatures;
	WASM_VECTOR(struct wasm_import) imports;
	WASM_VECTOR(struct wasm_entity) entities[KINDS];
	WASM_VECTOR(struct wasm_export) exports;
	WASM_VECTOR(struct wasm_segment) elements, data;
	uint32_t start; /* or WASM_NONE */
};

/* The module borrows the binary. */
bool wasm_read(struct bytes binary, struct wasm_module *module);

static inline const struct wasm_entity *wasm_entity(const struct wasm_module *module,
                                                    enum wasm_kind kind, uint32_t index)
{
	return &module->entities[kind].at[index];
}

static inline const struct wasm_signature *wasm_signature_of(const struct wasm_module *module,
                                                             uint32_t function)
{
	return &module->signatures.at[wasm_entity(module, KIND_FUNCTION, function)->signature];
}

bool wasm_same_signature(const struct wasm_signature *a, const struct wasm_signature *b);

/* After a failure a cursor stays at its end and yields zeros, so that callers may check once. */
struct cursor {
	const uint8_t *at, *end;
	bool failed;
};

struct cursor cursor_over(struct bytes bytes);
void cursor_fail(struct cursor *in);
uint8_t cursor_byte(struct cursor *in);
struct bytes cursor_take(struct cursor *in, uint64_t size);
uint64_t cursor_unsigned(struct cursor *in);
int64_t cursor_signed(struct cursor *in);
/* A number that is below the limit. */
uint32_t cursor_index(struct cursor *in, uint32_t limit);
/* The length of a vector, which cannot exceed the bytes that are left. */
uint32_t cursor_count(struct cursor *in);
struct bytes cursor_sized(struct cursor *in);

/* Opcodes with a prefix are 0xPPnnnn. */
enum {
	OP_END = 0x0b,
	OP_CALL = 0x10,
	OP_RETURN_CALL = 0x12,
	OP_LOCAL_GET = 0x20,
	OP_LOCAL_SET = 0x21,
	OP_LOCAL_TEE = 0x22,
	OP_GLOBAL_GET = 0x23,
	OP_I32_CONST = 0x41,
	OP_I64_CONST = 0x42,
	OP_F32_CONST = 0x43,
	OP_F64_CONST = 0x44,
	OP_REF_NULL = 0xd0,
	OP_REF_FUNC = 0xd2,
};

enum effect {
	READS_STATE = 1, /* a memory, a table, a mutable global or the heap */
	WRITES_STATE = 2,
	USES_MEMORY = 4,
	CALLS_INDIRECTLY = 8,
	MOVES_FUNCTIONS =
	    16, /* so that the element segments no longer say what an indirect call reaches */
	ANY_EFFECT = 31,
};

struct wasm_instruction {
	uint32_t opcode;
	uint64_t operand; /* the first immediate */
	uint8_t effects;
};

/* An opcode that is not known fails the cursor. */
struct wasm_instruction wasm_next_instruction(struct cursor *in);

/* For each function, what it and all that it calls may do. */
uint8_t *wasm_effects(const struct wasm_module *module);

/* What the testsuite expects to import from "spectest". Its functions have no bodies. */
void wasm_read_spectest(struct wasm_module *module);

/* For the stand-in of an imported function. See stand-in.h. */
const struct recipe *wasm_recipe_of(const struct wasm_module *module, uint32_t import);
