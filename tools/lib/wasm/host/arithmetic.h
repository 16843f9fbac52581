/* The instructions whose results the spec leaves open. */
#pragma once

#include "lib/base/base.h"

enum float_shape { ONE_F32, ONE_F64, FOUR_F32, TWO_F64 };

/* A run of opcodes that can compute a NaN. */
struct arithmetic {
	uint32_t first, last, operands;
	enum float_shape from, to;
};

/* NULL for any other instruction. */
const struct arithmetic *arithmetic_of(uint32_t opcode);
bool is_relaxed(uint32_t opcode);
