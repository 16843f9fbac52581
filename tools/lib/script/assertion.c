#include "lib/script/assertion.h"

#include "lib/record/effects.h"
#include "lib/record/trap.h"
#include "lib/script/literal.h"

bool is_answer(const struct result *result)
{
	if (result->outcome == OUTCOME_TRAP)
		return *result->detail;
	return result->outcome == OUTCOME_RETURN || result->outcome == OUTCOME_EXCEPTION ||
	       result->outcome == OUTCOME_ACCEPTED;
}

static bool has_nan_lane(struct value vector, bool are_doubles)
{
	for (uint32_t shift = 0; shift < 128; shift += are_doubles ? 64 : 32)
		if (is_arithmetic_nan(lane_at(vector, shift, are_doubles), are_doubles))
			return true;
	return false;
}

static void put_open_lanes(struct text *out, struct value vector, bool are_doubles)
{
	text_printf(out, "(v128.const %s", are_doubles ? "f64x2" : "f32x4");
	for (uint32_t shift = 0; shift < 128; shift += are_doubles ? 64 : 32) {
		uint64_t lane = lane_at(vector, shift, are_doubles);
		bool is_open = is_arithmetic_nan(lane, are_doubles);
		text_put(out, is_open ? " nan:arithmetic" : " ");
		if (!is_open)
			put_float(out, lane, are_doubles);
	}
	text_put(out, ")");
}

/* A vector does not keep its shape. The wider one goes first, since it leaves more bits open. */
static void put_open(struct text *out, struct typed_value value)
{
	bool is_float = value.type == F32 || value.type == F64;
	if (is_float && is_arithmetic_nan(value.bits.low, value.type == F64))
		text_printf(out, "(%s.const nan:arithmetic)", type_name(value.type));
	else if (value.type == V128 && has_nan_lane(value.bits, true))
		put_open_lanes(out, value.bits, true);
	else if (value.type == V128 && has_nan_lane(value.bits, false))
		put_open_lanes(out, value.bits, false);
	else
		put_constant(out, value);
}

static void put_values(struct text *out, const char *values, struct wasm_types types,
                       enum nans nans)
{
	char *copy = duplicate(values), *rest = copy, *word;
	for (uint32_t i = 0; (word = next_word(&rest, ' ')); i++) {
		struct typed_value value;
		if (!value_parse(word, &value))
			die("'%s' is not a value", word);
		if (value.type == ANYREF && i < types.count && types.at[i] > V128)
			value.type = types.at[i];
		text_put(out, " ");
		(nans == OPEN_NANS ? put_open : put_constant)(out, value);
	}
	free(copy);
}

static const char *keyword_for(const struct result *answer)
{
	if (answer->outcome == OUTCOME_TRAP)
		return trap_kinds(answer->detail) == trap_exhaustion() ? "exhaustion" : "trap";
	if (answer->outcome == OUTCOME_EXCEPTION)
		return "exception";
	return answer->outcome == OUTCOME_RETURN && *answer->detail ? "return" : NULL;
}

void put_assertion(struct text *out, struct bytes action, const struct result *answer,
                   struct wasm_types types, enum nans nans)
{
	const char *keyword = keyword_for(answer);
	if (keyword)
		text_printf(out, "(assert_%s ", keyword);
	text_add(out, action.data, action.size);
	if (answer->outcome == OUTCOME_TRAP)
		text_printf(out, " \"%.*s\"", (int)strcspn(answer->detail, "|"), answer->detail);
	else if (answer->outcome == OUTCOME_RETURN && is_effect(answer->detail))
		text_printf(out, " \"%s\"", answer->detail);
	else if (answer->outcome == OUTCOME_RETURN)
		put_values(out, answer->detail, types, nans);
	text_put(out, keyword ? ")" : "");
}
