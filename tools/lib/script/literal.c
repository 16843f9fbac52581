#include "lib/script/literal.h"

/* By hand, since C libraries differ on how %a writes a subnormal. */
void put_float(struct text *out, uint64_t bits, bool is_double)
{
	int fraction_bits = is_double ? 52 : 23, exponent_bits = is_double ? 11 : 8;
	int all_ones = (1 << exponent_bits) - 1, padding = -fraction_bits & 3;
	int exponent = (int)(bits >> fraction_bits & (uint64_t)all_ones);
	uint64_t fraction = bits & ((UINT64_C(1) << fraction_bits) - 1);
	text_put(out, bits >> (fraction_bits + exponent_bits) ? "-" : "");
	if (exponent == all_ones && fraction)
		text_printf(out, "nan:0x%" PRIx64, fraction);
	else if (exponent == all_ones || (!exponent && !fraction))
		text_put(out, exponent ? "inf" : "0");
	else
		text_printf(out, "0x%d.%0*" PRIx64 "p%d", exponent != 0, (fraction_bits + padding) / 4,
		            fraction << padding, (exponent ? exponent : 1) - all_ones / 2);
}

static void put_reference(struct text *out, struct typed_value value)
{
	static const char *const heaps[] = {
	    [FUNCREF] = "func", [EXTERNREF] = "extern", [EXNREF] = "exn", [ANYREF] = "any"};
	struct text spelled = {0};
	value_spell(&spelled, value);
	char *kind = strchr(spelled.data, ':') + 1, *number = strchr(kind, ':');
	if (number)
		*number = ' ';
	text_printf(out, value.bits.high == REF_NULL ? "(ref.%s %s)" : "(ref.%s)", kind,
	            heaps[value.type]);
	free(spelled.data);
}

void put_constant(struct text *out, struct typed_value value)
{
	if (value.type > V128) {
		put_reference(out, value);
		return;
	}
	uint64_t bits = value.bits.low;
	int64_t integer = value.type == I32 ? (int32_t)bits : (int64_t)bits;
	text_printf(out, "(%s.const ", type_name(value.type));
	if (value.type == V128)
		text_printf(out, "i64x2 0x%" PRIx64 " 0x%" PRIx64, bits, value.bits.high);
	else if (value.type >= F32)
		put_float(out, bits, value.type == F64);
	else if (integer > -10000 && integer < 10000)
		text_printf(out, "%" PRId64, integer);
	else
		text_printf(out, "0x%" PRIx64, bits);
	text_put(out, ")");
}

void put_string(struct text *out, struct bytes string)
{
	static const char digits[] = "0123456789abcdef";
	text_put(out, "\"");
	for (size_t i = 0; i < string.size; i++) {
		uint8_t byte = string.data[i];
		if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
			text_add_byte(out, byte);
		else
			text_add(out, (char[]){'\\', digits[byte >> 4], digits[byte & 15]}, 3);
	}
	text_put(out, "\"");
}
