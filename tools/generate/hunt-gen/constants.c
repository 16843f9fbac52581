/* Numbers and vectors, most of them at some edge. */
#include "generate/hunt-gen/hunt.h"

/* Of either sign: zero, one, the greatest, and for floats infinity and a NaN. */
static struct typed_value draw_extreme(enum value_type type)
{
	static const uint64_t extremes[][5] = {
	    [I32] = {0, 0, 1, INT32_MAX, INT32_MAX},
	    [I64] = {0, 0, 1, INT64_MAX, INT64_MAX},
	    [F32] = {0, 0, 0x3f800000, 0x7f800000, 0x7fc00000},
	    [F64] = {0, 0, 0x3ff0000000000000, 0x7ff0000000000000, 0x7ff8000000000000},
	};
	struct typed_value value = number(type, DRAW_FROM(extremes[type]));
	return chance(50) ? value : opposite(value);
}

struct typed_value opposite(struct typed_value value)
{
	uint64_t sign = UINT64_C(1) << (value.type == F32 ? 31 : 63);
	return number(value.type, is_float(value.type) ? value.bits.low ^ sign : ~value.bits.low);
}

/* Saturation and overflow need two operands to be at their ends in the same lane. */
static struct typed_value draw_extreme_lanes(void)
{
	struct typed_value vector = {.type = V128};
	uint32_t width = 8U << draw_below(4);
	uint64_t ones = UINT64_MAX >> (64 - width), least = ones / 2 + 1;
	for (uint32_t shift = 0; shift < 128; shift += width) {
		uint64_t lane = DRAW_FROM(((uint64_t[]){0, 1, ones, least, least, least - 1}));
		*(shift < 64 ? &vector.bits.low : &vector.bits.high) |= lane << shift % 64;
	}
	return vector;
}

static struct typed_value draw_fresh(enum value_type type)
{
	if (type == V128)
		return policy.is_close_up && chance(policy.extreme_percent) ? draw_extreme_lanes()
		                                                            : draw_vector();
	if (chance(policy.extreme_percent))
		return draw_extreme(type);
	uint32_t kind = draw_below(10), bits = type == I64 ? 64 : 32;
	if (kind < 5)
		return draw_edge(type);
	if (kind < 7 || is_float(type))
		return draw_ordinary(type);
	if (kind < 8)
		return number(type, draw_below(bits + 2));
	/* A power of two or a neighbour, which strength reduction looks for; or the least number. */
	uint64_t power = UINT64_C(1) << (chance(30) ? bits - 1 : draw_below(bits));
	return number(type, DRAW_FROM(((uint64_t[]){power, power, power - 1, power + 1, -power})));
}

/* Values that meet the function's own constants take the branches that others seldom would. */
struct typed_value draw_constant(const struct function *function, wasm_type type)
{
	if (!function->constants.count || chance(70))
		return draw_fresh(type);
	struct typed_value known = function->constants.at[draw_below(function->constants.count)];
	if (known.type != type)
		return draw_fresh(type);
	return type <= I64 && chance(30) ? number(type, known.bits.low + draw_below(3) - 1) : known;
}

void put_number(struct draft *draft, wasm_type type, uint64_t bits)
{
	put_instruction(draft, constant_of(type, (struct value){bits, 0}));
}

void put_any_constant(struct draft *draft, wasm_type type)
{
	struct typed_value value = draw_constant(draft->function, type);
	APPEND(draft->function->constants, value);
	put_instruction(draft, constant_of(type, value.bits));
}
