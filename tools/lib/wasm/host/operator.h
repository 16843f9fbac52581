/* The instructions with a fixed signature: numbers, vectors and memory, as of WebAssembly 2.0. */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/value.h"

enum { NUMERIC_TYPES = V128 + 1, MOST_OPERANDS = 3 };
#define NO_VALUE ((enum value_type)(ANYREF + 1))

enum operator_trait {
	MAKES_NANS = 1,    /* whose sign and payload are open */
	DIVIDES = 2,       /* and so traps on a zero */
	TRUNCATES = 4,     /* and so traps out of range */
	TAKES_LANE = 8,    /* as an immediate */
	TAKES_ADDRESS = 16 /* as its first operand, with an offset as an immediate */
};

struct operator_type {
	const char *name;
	const char *family; /* what a compiler tends to have or to lack as a whole */
	enum value_type operands[MOST_OPERANDS], result;
	uint32_t operand_count;
	uint32_t traits;
	uint32_t width; /* in bytes, of an access or of a lane */
};

/* NULL past the last. */
const struct operator_type *operator_at(size_t index);
/* NULL for any other instruction. */
const struct operator_type *operator_named(const char *name);
/* As in "f32" or "f64x2", of one that makes NaNs. */
const char *nan_shape(const struct operator_type *type);
