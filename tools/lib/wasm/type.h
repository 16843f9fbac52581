/* Value types, with all that a reference says of its target. Shared with the code on the target. */
#pragma once

#include "lib/wasm/value.h"

#include <stdbool.h>

/* An enum value_type, one of the types below, or a reference_to. A reference may add NON_NULL. */
typedef uint32_t wasm_type;

enum {
	EQREF = ANYREF + 1,
	I31REF,
	STRUCTREF,
	ARRAYREF,
	NULLREF,
	NULLFUNCREF,
	NULLEXTERNREF,
	NULLEXNREF,
	PACKED_I8, /* these two only in a field */
	PACKED_I16,
	NO_TYPE,
	BOTTOM_TYPE,  /* of what dead code finds on an empty stack; it matches every type */
	BY_SIGNATURE, /* in the place of a block's result */
	FIRST_DEFINED_TYPE = 64,
	NON_NULL = 1 << 30,
};

/* Their codes in the binary format. */
extern const uint8_t wasm_type_codes[NO_TYPE + 1];
enum { CODE_OF_NULLABLE = 0x63, CODE_OF_NON_NULL = 0x64 };

static inline wasm_type reference_to(uint32_t type_index)
{
	return FIRST_DEFINED_TYPE + type_index;
}

static inline wasm_type nullable(wasm_type type)
{
	return type & ~(wasm_type)NON_NULL;
}

static inline bool is_defined_type(wasm_type type)
{
	return nullable(type) >= FIRST_DEFINED_TYPE;
}

static inline uint32_t index_of_type(wasm_type type)
{
	return nullable(type) - FIRST_DEFINED_TYPE;
}

static inline bool is_reference(wasm_type type)
{
	return (type >= FUNCREF && type <= NULLEXNREF) || type >= FIRST_DEFINED_TYPE;
}

static inline wasm_type unpacked(wasm_type type)
{
	return type == PACKED_I8 || type == PACKED_I16 ? I32 : type;
}
