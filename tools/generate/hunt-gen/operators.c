/* The instructions with a fixed signature, and what keeps their results settled. */
#include "generate/hunt-gen/hunt.h"
#include "lib/record/shape.h"

typedef LIST(const struct operator_type *) operator_list;
/* By result, with stores last. Each stands as often as its weight says. */
static operator_list chosen[NUMERIC_TYPES + 1], plain[NUMERIC_TYPES];

static bool has_type(enum value_type type)
{
	FOR_EACH (each, policy.types)
		if (*each == type)
			return true;
	return type == NO_VALUE;
}

static const char *taming_features(const struct operator_type *type)
{
	return type->result == V128  ? "v128.and f32x4.eq f64x2.eq local.tee"
	       : type->result == F32 ? "select select:f32 f32.eq local.tee"
	                             : "select select:f64 f64.eq local.tee";
}

static bool is_possible(const struct operator_type *type)
{
	for (uint32_t i = 0; i < type->operand_count; i++)
		if (!has_type(type->operands[i]))
			return false;
	return has_type(type->result) && may_use(type->name) && may_use(type->family) &&
	       (!(type->traits & TAKES_ADDRESS) || may_use("memory"));
}

static bool is_plain(const struct operator_type *type)
{
	return !type->traits && type->operand_count == 2 && type->operands[0] == type->result &&
	       type->operands[1] == type->result && !strstr(type->name, "shuffle");
}

void choose_operators(void)
{
	for (size_t i = 0; i < COUNT(chosen); i++)
		chosen[i].count = plain[i % NUMERIC_TYPES].count = 0;
	/* With few operators, they meet one another more often. */
	uint32_t percent = policy.is_close_up ? 100 : DRAW_FROM(((uint32_t[]){30, 70, 100, 100}));
	const struct operator_type *type;
	for (size_t i = 0; (type = operator_at(i)); i++) {
		if (!is_possible(type))
			continue;
		if (is_plain(type) && (type->result == V128 || !same(type->family, "shifts")))
			APPEND(plain[type->result], type);
		uint32_t weight = weight_of(type->family) + same(type->family, "arithmetic");
		/* Most values make a truncation trap. */
		weight = type->traits & TRUNCATES ? weight > 0 : weight;
		for (weight *= chance(percent); weight; weight--)
			APPEND(chosen[type->result == NO_VALUE ? NUMERIC_TYPES : type->result], type);
	}
}

const char *draw_plain_operator(enum value_type type)
{
	return plain[type].count ? plain[type].at[draw_below(plain[type].count)]->name : NULL;
}

void put_address(struct draft *draft, uint32_t width)
{
	uint32_t kind = draw_below(100);
	if (kind < 2) {
		put_expression(draft, I32, EXACT);
	} else if (kind < 8) {
		put_number(draft, number(I32, PAGE_END - width + draw_below(3) - 1));
	} else if (kind < 40 || !may_use("i32.and")) {
		put_number(draft, number(I32, draw_below(WINDOW / 2)));
	} else {
		note_use(draft, "i32.and");
		text_put(&draft->code, " (i32.and");
		put_expression(draft, I32, EXACT);
		put_number(draft, number(I32, WINDOW / 2 - (chance(50) ? 1 : 4)));
		text_put(&draft->code, ")");
	}
}

static void put_immediates(struct draft *draft, const struct operator_type *type)
{
	static const uint32_t far[] = {255, 4095, 4096, PAGE_END - END_WINDOW, INT32_MAX, UINT32_MAX};
	if (type->traits & TAKES_ADDRESS) {
		note_use(draft, "memory");
		if (chance(3) && may_use("far-offset")) {
			note_use(draft, "far-offset");
			text_printf(&draft->code, " offset=%" PRIu32, DRAW_FROM(far));
		} else if (chance(50)) {
			text_printf(&draft->code, " offset=%" PRIu32, draw_below(WINDOW / 4 + 1));
		}
		text_put(&draft->code, chance(20) ? " align=1" : "");
	}
	if (type->traits & TAKES_LANE)
		text_printf(&draft->code, " %" PRIu32, draw_below(16 / type->width));
	if (same(type->name, "i8x16.shuffle")) {
		/* Back ends have special cases for whole lanes, and for lanes in a row. */
		uint32_t run = 1U << draw_below(5), from = 0;
		for (uint32_t lane = 0; lane < 16; lane++) {
			from = lane % run ? from + 1 : draw_below(32) & (chance(80) ? -run : 31);
			text_printf(&draft->code, " %" PRIu32, from % 32);
		}
	}
}

static void put_divisor(struct draft *draft, enum value_type type)
{
	const char * or = type == I32 ? "i32.or" : "i64.or";
	if (chance(policy.is_close_up ? 25 : 50)) {
		struct typed_value divisor = draw_constant(draft->function, type);
		APPEND(draft->function->constants, divisor);
		put_number(draft, divisor);
	} else if (!policy.is_close_up && chance(70) && may_use(or)) {
		note_use(draft, or);
		text_printf(&draft->code, " (%s", or);
		put_expression(draft, type, EXACT);
		put_number(draft, number(type, 1));
		text_put(&draft->code, ")");
	} else {
		put_expression(draft, type, EXACT);
	}
}

static void put_instruction(struct draft *draft, const struct operator_type *type)
{
	bool is_blind_to_nans = type->operands[0] != V128 &&
	                        (type->traits & MAKES_NANS ||
	                         has_word("comparisons truncations saturations", type->family));
	note_use(draft, type->name);
	draft->function->writes_state |= type->result == NO_VALUE;
	text_printf(&draft->code, " (%s", type->name);
	put_immediates(draft, type);
	for (uint32_t i = 0; i < type->operand_count; i++)
		if (i == 0 && type->traits & TAKES_ADDRESS)
			put_address(draft, type->width);
		else if (i == 1 && type->traits & DIVIDES)
			put_divisor(draft, type->operands[i]);
		else
			put_expression(draft, type->operands[i], is_blind_to_nans ? LOOSE : EXACT);
	text_put(&draft->code, ")");
}

/* The spec leaves the bits of a computed NaN open, so a number takes its place. */
static void put_tamed(struct draft *draft, const struct operator_type *type)
{
	const char *name = type_name(type->result);
	draft->has_scratch[type->result] = true;
	note_use(draft, taming_features(type));
	text_printf(&draft->code, " (%s (local.tee $%s", type->result == V128 ? "v128.and" : "select",
	            name);
	put_instruction(draft, type);
	text_put(&draft->code, ")");
	if (type->result != V128)
		text_printf(&draft->code, " (%s.const 77)", name);
	text_printf(&draft->code, " (%s.eq (local.get $%s) (local.get $%s)))", nan_shape(type), name,
	            name);
}

bool put_operator(struct draft *draft, enum value_type result, enum nan_bits nans)
{
	operator_list list = chosen[result == NO_VALUE ? NUMERIC_TYPES : result];
	if (!list.count)
		return false;
	const struct operator_type *type = list.at[draw_below(list.count)];
	if (nans == LOOSE || !(type->traits & MAKES_NANS))
		put_instruction(draft, type);
	else if (may_use(taming_features(type)))
		put_tamed(draft, type);
	else
		return false;
	return true;
}
