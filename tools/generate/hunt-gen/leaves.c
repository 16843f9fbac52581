/* Constants and variables. */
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

static struct typed_value draw_fresh(enum value_type type)
{
	if (type == V128)
		return draw_vector();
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
struct typed_value draw_constant(const struct function *function, enum value_type type)
{
	if (!function->constants.count || chance(70))
		return draw_fresh(type);
	struct typed_value known = function->constants.at[draw_below(function->constants.count)];
	if (known.type != type)
		return draw_fresh(type);
	return type <= I64 && chance(30) ? number(type, known.bits.low + draw_below(3) - 1) : known;
}

void put_number(struct draft *draft, struct typed_value value)
{
	text_put(&draft->code, " ");
	put_constant(&draft->code, value);
}

/* The number of one, or else UINT32_MAX. */
static uint32_t draw_variable(const struct draft *draft, enum value_type type, bool is_to_be_set)
{
	uint32_t chosen = UINT32_MAX, seen = 0;
	for (uint32_t i = 0; i < draft->variables.count; i++) {
		struct variable variable = draft->variables.at[i];
		if (variable.type == type && !(is_to_be_set && variable.is_counter) && !draw_below(++seen))
			chosen = i;
	}
	return chosen;
}

bool has_variable(const struct draft *draft, enum value_type type)
{
	return draw_variable(draft, type, false) != UINT32_MAX;
}

static uint32_t add_local(struct draft *draft, enum value_type type)
{
	note_use(draft, typed("local", type));
	APPEND(draft->variables, (struct variable){type, false});
	return (uint32_t)draft->variables.count - 1;
}

static bool has_room_for_local(const struct draft *draft)
{
	return draft->variables.count < draft->function->params.count + policy.locals;
}

void put_settable_local(struct draft *draft, enum value_type type)
{
	uint32_t chosen = draw_variable(draft, type, true);
	if (chosen == UINT32_MAX || (has_room_for_local(draft) && chance(50)))
		chosen = add_local(draft, type);
	if (chosen < draft->function->params.count)
		note_use(draft, "set-parameter");
	text_printf(&draft->code, "$v%" PRIu32, chosen);
}

void put_global(struct draft *draft, enum value_type type)
{
	enum { MOST_GLOBALS = 4 };
	struct types *globals = &draft->program->globals;
	size_t chosen = globals->count;
	for (size_t i = 0; i < globals->count; i++)
		if (globals->at[i] == type && (globals->count >= MOST_GLOBALS || chance(60)))
			chosen = i;
	if (chosen == globals->count)
		APPEND(*globals, type);
	text_printf(&draft->code, "$g%zu", chosen);
}

void add_parameter(struct draft *draft, enum value_type type)
{
	note_use(draft, typed("param", type));
	note_use(draft, type == I32 ? "" : type_name(type));
	APPEND(draft->function->params, type);
	APPEND(draft->variables, (struct variable){type, false});
}

static bool wants_new_parameter(const struct draft *draft, enum value_type type)
{
	return policy.is_close_up && draft->variables.count < policy.params &&
	       may_use(typed("param", type));
}

void put_leaf(struct draft *draft, enum value_type type)
{
	uint32_t chosen = draw_variable(draft, type, false);
	if (wants_new_parameter(draft, type)) {
		add_parameter(draft, type);
		chosen = (uint32_t)draft->variables.count - 1;
	}
	/* A local that was never set must read as zero. */
	if (has_room_for_local(draft) && chance(2) && may_use(typed("local", type)))
		chosen = add_local(draft, type);
	if (chosen != UINT32_MAX && !chance(policy.constant_percent)) {
		text_printf(&draft->code, " (local.get $v%" PRIu32 ")", chosen);
		return;
	}
	struct typed_value value = draw_constant(draft->function, type);
	APPEND(draft->function->constants, value);
	put_number(draft, value);
}
