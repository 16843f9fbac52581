#include "lib/wasm/host/operator.h"

#include "lib/base/map.h"
#include "lib/base/record.h"

#define INTEGER_TESTS "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
#define FLOAT_TESTS "eq ne lt gt le ge"
#define ROUNDINGS "sqrt ceil floor trunc nearest"
#define ARITHMETIC "add sub mul div min max"
#define HALVES(name, from)                                                                         \
	name "_low_" from "_s " name "_high_" from "_s " name "_low_" from "_u " name "_high_" from "_u"

/*
 * A row stands for each of its prefixes with each of its names. In a signature, the letters i I f F
 * and v are i32, i64, f32, f64 and v128, and * is the prefix's type, or that of its lanes.
 */
static const struct row {
	const char *family, *prefixes, *names, *signature;
	uint32_t traits, width;
} rows[] = {
    {"arithmetic", "i32 i64", "add sub mul and or xor", "**:*", 0, 0},
    {"shifts", "i32 i64", "shl shr_s shr_u rotl rotr", "**:*", 0, 0},
    {"division", "i32 i64", "div_s div_u rem_s rem_u", "**:*", DIVIDES, 0},
    {"comparisons", "i32 i64", INTEGER_TESTS, "**:i", 0, 0},
    {"comparisons", "i32 i64", "eqz", "*:i", 0, 0},
    {"counts", "i32 i64", "clz ctz popcnt", "*:*", 0, 0},
    {"extensions", "i32 i64", "extend8_s extend16_s", "*:*", 0, 0},
    {"extensions", "i64", "extend32_s", "I:I", 0, 0},
    {"extensions", "i64", "extend_i32_s extend_i32_u", "i:I", 0, 0},
    {"extensions", "i32", "wrap_i64", "I:i", 0, 0},

    {"float-arithmetic", "f32 f64", ARITHMETIC, "**:*", MAKES_NANS, 0},
    {"roundings", "f32 f64", ROUNDINGS, "*:*", MAKES_NANS, 0},
    {"signs", "f32 f64", "abs neg", "*:*", 0, 0},
    {"signs", "f32 f64", "copysign", "**:*", 0, 0},
    {"comparisons", "f32 f64", FLOAT_TESTS, "**:i", 0, 0},
    {"truncations", "i32 i64", "trunc_f32_s trunc_f32_u", "f:*", TRUNCATES, 0},
    {"truncations", "i32 i64", "trunc_f64_s trunc_f64_u", "F:*", TRUNCATES, 0},
    {"saturations", "i32 i64", "trunc_sat_f32_s trunc_sat_f32_u", "f:*", 0, 0},
    {"saturations", "i32 i64", "trunc_sat_f64_s trunc_sat_f64_u", "F:*", 0, 0},
    {"conversions", "f32 f64", "convert_i32_s convert_i32_u", "i:*", 0, 0},
    {"conversions", "f32 f64", "convert_i64_s convert_i64_u", "I:*", 0, 0},
    {"conversions", "f32", "demote_f64", "F:f", MAKES_NANS, 0},
    {"conversions", "f64", "promote_f32", "f:F", MAKES_NANS, 0},
    {"casts", "i32", "reinterpret_f32", "f:i", 0, 0},
    {"casts", "i64", "reinterpret_f64", "F:I", 0, 0},
    {"casts", "f32", "reinterpret_i32", "i:f", 0, 0},
    {"casts", "f64", "reinterpret_i64", "I:F", 0, 0},

    /* Of two accesses with one signature, the reducer prefers the earlier. */
    {"loads", "i32 i64 f32 f64 v128", "load", "i:*", TAKES_ADDRESS, 0},
    {"narrow-loads", "i32 i64", "load8_u load8_s", "i:*", TAKES_ADDRESS, 1},
    {"narrow-loads", "i32 i64", "load16_u load16_s", "i:*", TAKES_ADDRESS, 2},
    {"narrow-loads", "i64", "load32_u load32_s", "i:I", TAKES_ADDRESS, 4},
    {"stores", "i32 i64 f32 f64 v128", "store", "i*:", TAKES_ADDRESS, 0},
    {"narrow-stores", "i32 i64", "store8", "i*:", TAKES_ADDRESS, 1},
    {"narrow-stores", "i32 i64", "store16", "i*:", TAKES_ADDRESS, 2},
    {"narrow-stores", "i64", "store32", "iI:", TAKES_ADDRESS, 4},

    {"vector-loads", "v128", "load8_splat", "i:v", TAKES_ADDRESS, 1},
    {"vector-loads", "v128", "load16_splat", "i:v", TAKES_ADDRESS, 2},
    {"vector-loads", "v128", "load32_splat load32_zero", "i:v", TAKES_ADDRESS, 4},
    {"vector-loads", "v128",
     "load64_splat load64_zero load8x8_s load8x8_u load16x4_s load16x4_u load32x2_s load32x2_u",
     "i:v", TAKES_ADDRESS, 8},
    {"lane-access", "v128", "load8_lane", "iv:v", TAKES_ADDRESS | TAKES_LANE, 1},
    {"lane-access", "v128", "load16_lane", "iv:v", TAKES_ADDRESS | TAKES_LANE, 2},
    {"lane-access", "v128", "load32_lane", "iv:v", TAKES_ADDRESS | TAKES_LANE, 4},
    {"lane-access", "v128", "load64_lane", "iv:v", TAKES_ADDRESS | TAKES_LANE, 8},
    {"lane-access", "v128", "store8_lane", "iv:", TAKES_ADDRESS | TAKES_LANE, 1},
    {"lane-access", "v128", "store16_lane", "iv:", TAKES_ADDRESS | TAKES_LANE, 2},
    {"lane-access", "v128", "store32_lane", "iv:", TAKES_ADDRESS | TAKES_LANE, 4},
    {"lane-access", "v128", "store64_lane", "iv:", TAKES_ADDRESS | TAKES_LANE, 8},

    {"lanes", "i8x16 i16x8 i32x4 i64x2 f32x4 f64x2", "splat", "*:v", 0, 0},
    {"lanes", "i8x16 i16x8 i32x4 i64x2 f32x4 f64x2", "replace_lane", "v*:v", TAKES_LANE, 0},
    {"lanes", "i8x16 i16x8", "extract_lane_s extract_lane_u", "v:*", TAKES_LANE, 0},
    {"lanes", "i32x4 i64x2 f32x4 f64x2", "extract_lane", "v:*", TAKES_LANE, 0},
    {"lanes", "i8x16", "swizzle shuffle", "vv:v", 0, 0},
    {"vector-bits", "v128", "not", "v:v", 0, 0},
    {"vector-bits", "v128", "and andnot or xor", "vv:v", 0, 0},
    {"vector-bits", "v128", "bitselect", "vvv:v", 0, 0},
    {"vector-bits", "v128", "any_true", "v:i", 0, 0},
    {"vector-bits", "i8x16 i16x8 i32x4 i64x2", "all_true bitmask", "v:i", 0, 0},
    {"vector-bits", "i8x16 i16x8 i32x4 i64x2", "shl shr_s shr_u", "vi:v", 0, 0},
    {"vector-bits", "i8x16", "popcnt", "v:v", 0, 0},
    {"vector-comparisons", "i8x16 i16x8 i32x4", INTEGER_TESTS, "vv:v", 0, 0},
    {"vector-comparisons", "i64x2", "eq ne lt_s gt_s le_s ge_s", "vv:v", 0, 0},
    {"vector-comparisons", "f32x4 f64x2", FLOAT_TESTS, "vv:v", 0, 0},
    {"vector-arithmetic", "i8x16 i16x8 i32x4 i64x2", "abs neg", "v:v", 0, 0},
    {"vector-arithmetic", "i8x16 i16x8 i32x4 i64x2", "add sub", "vv:v", 0, 0},
    {"vector-arithmetic", "i16x8 i32x4 i64x2", "mul", "vv:v", 0, 0},
    {"vector-arithmetic", "i8x16 i16x8 i32x4", "min_s min_u max_s max_u", "vv:v", 0, 0},
    {"vector-saturations", "i8x16 i16x8", "add_sat_s add_sat_u sub_sat_s sub_sat_u avgr_u", "vv:v",
     0, 0},
    {"vector-saturations", "i16x8", "q15mulr_sat_s narrow_i32x4_s narrow_i32x4_u", "vv:v", 0, 0},
    {"vector-saturations", "i8x16", "narrow_i16x8_s narrow_i16x8_u", "vv:v", 0, 0},
    {"vector-widening", "i16x8", HALVES("extend", "i8x16"), "v:v", 0, 0},
    {"vector-widening", "i32x4", HALVES("extend", "i16x8"), "v:v", 0, 0},
    {"vector-widening", "i64x2", HALVES("extend", "i32x4"), "v:v", 0, 0},
    {"vector-widening", "i16x8", HALVES("extmul", "i8x16"), "vv:v", 0, 0},
    {"vector-widening", "i32x4", HALVES("extmul", "i16x8") " dot_i16x8_s", "vv:v", 0, 0},
    {"vector-widening", "i64x2", HALVES("extmul", "i32x4"), "vv:v", 0, 0},
    {"vector-widening", "i16x8", "extadd_pairwise_i8x16_s extadd_pairwise_i8x16_u", "v:v", 0, 0},
    {"vector-widening", "i32x4", "extadd_pairwise_i16x8_s extadd_pairwise_i16x8_u", "v:v", 0, 0},
    {"vector-floats", "f32x4 f64x2", ARITHMETIC, "vv:v", MAKES_NANS, 0},
    {"vector-floats", "f32x4 f64x2", ROUNDINGS, "v:v", MAKES_NANS, 0},
    {"vector-floats", "f32x4 f64x2", "abs neg", "v:v", 0, 0},
    {"vector-floats", "f32x4 f64x2", "pmin pmax", "vv:v", 0, 0},
    {"vector-conversions", "f32x4", "convert_i32x4_s convert_i32x4_u", "v:v", 0, 0},
    {"vector-conversions", "f64x2", "convert_low_i32x4_s convert_low_i32x4_u", "v:v", 0, 0},
    {"vector-conversions", "f32x4", "demote_f64x2_zero", "v:v", MAKES_NANS, 0},
    {"vector-conversions", "f64x2", "promote_low_f32x4", "v:v", MAKES_NANS, 0},
    {"vector-conversions", "i32x4",
     "trunc_sat_f32x4_s trunc_sat_f32x4_u trunc_sat_f64x2_s_zero trunc_sat_f64x2_u_zero", "v:v", 0,
     0},
};

static LIST(struct operator_type) operators;
static struct map by_name;

static uint32_t bits_of(const char *prefix)
{
	return (uint32_t)strtoul(prefix + 1, NULL, 10);
}

static enum value_type type_for(char letter, const char *prefix)
{
	static const char letters[] = "iIfFv";
	if (letter != '*')
		return letter ? (enum value_type)(strchr(letters, letter) - letters) : NO_VALUE;
	if (*prefix == 'f')
		return bits_of(prefix) == 64 ? F64 : F32;
	return *prefix == 'v' ? V128 : bits_of(prefix) == 64 ? I64 : I32;
}

static void add_operator(const struct row *row, const char *prefix, const char *name)
{
	struct operator_type type = {.name = format("%s.%s", prefix, name),
	                             .family = row->family,
	                             .traits = row->traits,
	                             .width = row->width ? row->width : bits_of(prefix) / 8};
	const char *letter = row->signature;
	while (*letter != ':')
		type.operands[type.operand_count++] = type_for(*letter++, prefix);
	type.result = type_for(letter[1], prefix);
	APPEND(operators, type);
}

static void read_rows(void)
{
	for (const struct row *row = rows; row < rows + COUNT(rows); row++) {
		char *prefixes = duplicate(row->prefixes), *more_prefixes = prefixes;
		for (const char *prefix; (prefix = next_word(&more_prefixes, ' '));) {
			char *names = duplicate(row->names), *more_names = names;
			for (const char *name; (name = next_word(&more_names, ' '));)
				add_operator(row, prefix, name);
			free(names);
		}
		free(prefixes);
	}
	FOR_EACH (type, operators)
		map_set(&by_name, type->name, type);
}

const struct operator_type *operator_at(size_t index)
{
	if (!operators.count)
		read_rows();
	return index < operators.count ? &operators.at[index] : NULL;
}

const struct operator_type *operator_named(const char *name)
{
	return operator_at(0) ? map_get(&by_name, name) : NULL;
}

const char *nan_shape(const struct operator_type *type)
{
	if (type->result == V128)
		return type->width == 8 ? "f64x2" : "f32x4";
	return type->result == F64 ? "f64" : "f32";
}
