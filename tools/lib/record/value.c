#include "lib/record/value.h"

static const char *const type_names[] = {"i32", "i64", "f32", "f64", "v128"};
static const char *const reference_names[] = {
    [REF_NULL] = "null", [REF_FUNC] = "func", [REF_EXTERN] = "extern", [REF_EXN] = "exn",
    [REF_HOST] = "host", [REF_I31] = "i31",   [REF_STRUCT] = "struct", [REF_ARRAY] = "array",
};

const char *type_name(enum value_type type)
{
	return type < COUNT(type_names) ? type_names[type] : "ref";
}

static bool parse_reference(const char *text, struct value *bits)
{
	for (bits->high = 0; bits->high < COUNT(reference_names); bits->high++) {
		const char *rest = after(text, reference_names[bits->high]);
		if (rest && !*rest)
			return true;
		if (rest && *rest == ':' && bits->high != REF_NULL)
			return parse_number(rest + 1, &bits->low) && ++bits->low != 0;
	}
	return false;
}

static bool parse_vector(const char *text, struct value *bits)
{
	char high[19] = "", low[19] = "0x";
	if (!after(text, "0x") || strlen(text) != 34)
		return false;
	memcpy(high, text, 18);
	memcpy(low + 2, text + 18, 16);
	return parse_number(high, &bits->high) && parse_number(low, &bits->low);
}

bool value_parse(const char *text, struct typed_value *value)
{
	*value = (struct typed_value){.type = ANYREF};
	if (after(text, "ref:"))
		return parse_reference(after(text, "ref:"), &value->bits);
	if (after(text, "v128:")) {
		value->type = V128;
		return parse_vector(after(text, "v128:"), &value->bits);
	}
	for (value->type = I32; value->type <= F64; value->type++) {
		const char *rest = after(text, type_names[value->type]);
		if (!rest || *rest++ != ':')
			continue;
		bool negative = *rest == '-' && value->type <= I64;
		if (!parse_number(rest + negative, &value->bits.low))
			return false;
		if (negative)
			value->bits.low = -value->bits.low;
		if (value->type == I32 || value->type == F32)
			value->bits.low &= UINT32_MAX;
		return true;
	}
	return false;
}

void value_spell(struct text *out, struct typed_value value)
{
	uint64_t low = value.bits.low, high = value.bits.high;
	switch (value.type) {
	case I32:
		text_printf(out, "i32:%" PRIu32, (uint32_t)low);
		break;
	case I64:
		text_printf(out, "i64:%" PRIu64, low);
		break;
	case F32:
		text_printf(out, "f32:0x%08" PRIx32, (uint32_t)low);
		break;
	case F64:
		text_printf(out, "f64:0x%016" PRIx64, low);
		break;
	case V128:
		text_printf(out, "v128:0x%016" PRIx64 "%016" PRIx64, high, low);
		break;
	default:
		text_printf(out, "ref:%s",
		            reference_names[high < COUNT(reference_names) ? high : REF_HOST]);
		if (high != REF_NULL && low)
			text_printf(out, ":%" PRIu64, low - 1);
	}
}

uint64_t lane_at(struct value vector, uint32_t shift, bool is_double)
{
	uint64_t bits = (shift < 64 ? vector.low : vector.high) >> shift % 64;
	return is_double ? bits : (uint32_t)bits;
}

static uint64_t quiet_nan(bool is_double)
{
	return is_double ? UINT64_C(0x7ff8) << 48 : 0x7fc00000;
}

bool is_canonical_nan(uint64_t bits, bool is_double)
{
	uint64_t sign = UINT64_C(1) << (is_double ? 63 : 31);
	return (bits & ~sign) == quiet_nan(is_double);
}

bool is_arithmetic_nan(uint64_t bits, bool is_double)
{
	return (bits & quiet_nan(is_double)) == quiet_nan(is_double);
}

bool is_nan(uint64_t bits, bool is_double)
{
	return is_double ? (bits & INT64_MAX) > UINT64_C(0x7ff) << 52 : (bits & INT32_MAX) > 0x7f800000;
}
