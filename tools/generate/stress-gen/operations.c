/* Every scalar operation that works on the stack alone. */
#include "generate/stress-gen/stress.h"
#include "lib/base/record.h"

#define INTEGER_BINARY "add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr"
#define INTEGER_TESTS "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
#define FLOAT_BINARY "add sub mul div min max"
#define FLOAT_UNARY "sqrt ceil floor trunc nearest"
#define FLOAT_TESTS "eq ne lt gt le ge"
#define FROM(type) "trunc_" type "_s trunc_" type "_u trunc_sat_" type "_s trunc_sat_" type "_u"

/* A module ends where the type of the operands changes, which keeps floats away from integers. */
static const struct row {
	enum value_type prefix, in, out;
	uint32_t operands;
	enum nans nans;
	const char *names;
} rows[] = {
    {I32, I32, I32, 2, EXACT_NANS, INTEGER_BINARY " " INTEGER_TESTS},
    {I32, I32, I32, 1, EXACT_NANS, "eqz clz ctz popcnt extend8_s extend16_s"},
    {I64, I32, I64, 1, EXACT_NANS, "extend_i32_s extend_i32_u"},

    {I64, I64, I64, 2, EXACT_NANS, INTEGER_BINARY},
    {I64, I64, I32, 2, EXACT_NANS, INTEGER_TESTS},
    {I64, I64, I64, 1, EXACT_NANS, "clz ctz popcnt extend8_s extend16_s extend32_s"},
    {I64, I64, I32, 1, EXACT_NANS, "eqz"},
    {I32, I64, I32, 1, EXACT_NANS, "wrap_i64"},

    {F32, F32, F32, 2, OPEN_NANS, FLOAT_BINARY},
    {F32, F32, F32, 2, EXACT_NANS, "copysign"},
    {F32, F32, I32, 2, EXACT_NANS, FLOAT_TESTS},
    {F32, F32, F32, 1, OPEN_NANS, FLOAT_UNARY},
    {F32, F32, F32, 1, EXACT_NANS, "abs neg"},
    {I32, F32, I32, 1, EXACT_NANS, FROM("f32") " reinterpret_f32"},
    {I64, F32, I64, 1, EXACT_NANS, FROM("f32")},
    {F64, F32, F64, 1, OPEN_NANS, "promote_f32"},

    {F64, F64, F64, 2, OPEN_NANS, FLOAT_BINARY},
    {F64, F64, F64, 2, EXACT_NANS, "copysign"},
    {F64, F64, I32, 2, EXACT_NANS, FLOAT_TESTS},
    {F64, F64, F64, 1, OPEN_NANS, FLOAT_UNARY},
    {F64, F64, F64, 1, EXACT_NANS, "abs neg"},
    {I32, F64, I32, 1, EXACT_NANS, FROM("f64")},
    {I64, F64, I64, 1, EXACT_NANS, FROM("f64") " reinterpret_f64"},
    {F32, F64, F32, 1, OPEN_NANS, "demote_f64"},

    {F32, I32, F32, 1, EXACT_NANS, "convert_i32_s convert_i32_u reinterpret_i32"},
    {F64, I32, F64, 1, EXACT_NANS, "convert_i32_s convert_i32_u"},
    {F32, I64, F32, 1, EXACT_NANS, "convert_i64_s convert_i64_u"},
    {F64, I64, F64, 1, EXACT_NANS, "convert_i64_s convert_i64_u reinterpret_i64"},
};

static LIST(struct operation) operations;

static void add_row(const struct row *row)
{
	char *copy = duplicate(row->names), *names = copy;
	for (const char *name; (name = next_word(&names, ' '));)
		APPEND(operations, (struct operation){format("%s.%s", type_name(row->prefix), name),
		                                      row->in, row->out, row->operands, row->nans});
	free(copy);
}

const struct operation *operation_at(size_t index)
{
	if (!operations.count)
		for (size_t i = 0; i < COUNT(rows); i++)
			add_row(&rows[i]);
	return index < operations.count ? &operations.at[index] : NULL;
}
