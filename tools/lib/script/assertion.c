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

static void put_lanes(struct text *out, char *pattern)
{
	const char *lanes = next_word(&pattern, ':');
	text_printf(out, "(v128.const %s", lanes);
	for (const char *lane; (lane = next_word(&pattern, ','));) {
		text_printf(out, " %s", after(lane, "nan") ? lane : "");
		if (!after(lane, "nan"))
			put_float(out, strtoull(lane, NULL, 16), same(lanes, "f64x2"));
	}
	text_put(out, ")");
}

static void put_pattern(struct text *out, char *pattern, enum value_type type)
{
	struct typed_value value;
	text_put(out, " ");
	if (strchr(pattern, '|')) {
		text_put(out, "(either");
		for (char *alternative; (alternative = next_word(&pattern, '|'));)
			put_pattern(out, alternative, type);
		text_put(out, ")");
	} else if (strchr(pattern, '~')) {
		text_printf(out, "\"%s\"", pattern);
	} else if (value_parse(pattern, &value)) {
		value.type = value.type == ANYREF && type > V128 ? type : value.type;
		put_constant(out, value);
	} else if (after(pattern, "ref:")) {
		text_printf(out, "(ref.%s)", after(pattern, "ref:"));
	} else if (strchr(pattern, ',')) {
		put_lanes(out, pattern);
	} else if (after(pattern, "f32:nan:") || after(pattern, "f64:nan:")) {
		text_printf(out, "(%.3s.const %s)", pattern, pattern + strlen("f32:"));
	} else {
		die("'%s' is not a value", pattern);
	}
}

void put_patterns(struct text *out, const char *patterns, struct wasm_types types)
{
	if (is_effect(patterns)) {
		text_printf(out, " \"%s\"", patterns);
		return;
	}
	char *copy = duplicate(patterns), *rest = copy, *word;
	for (uint32_t i = 0; (word = next_word(&rest, ' ')); i++)
		put_pattern(out, word, i < types.count ? types.at[i] : EXTERNREF);
	free(copy);
}

static bool has_nan_lane(struct value vector, bool are_doubles)
{
	for (uint32_t shift = 0; shift < 128; shift += are_doubles ? 64 : 32)
		if (is_arithmetic_nan(lane_at(vector, shift, are_doubles), are_doubles))
			return true;
	return false;
}

/* A vector's value does not tell its lanes. The wider go first, since they leave more bits open. */
static void add_open_pattern(struct text *out, const char *word)
{
	struct typed_value value = {0};
	bool is_float = value_parse(word, &value) && (value.type == F32 || value.type == F64);
	bool are_doubles = value.type == V128 && has_nan_lane(value.bits, true);
	if (is_float && is_arithmetic_nan(value.bits.low, value.type == F64)) {
		text_printf(out, "%s:nan:arithmetic", type_name(value.type));
	} else if (value.type == V128 && has_nan_lane(value.bits, are_doubles)) {
		text_put(out, are_doubles ? "f64x2" : "f32x4");
		for (uint32_t shift = 0; shift < 128; shift += are_doubles ? 64 : 32) {
			uint64_t lane = lane_at(value.bits, shift, are_doubles);
			text_printf(out,
			            is_arithmetic_nan(lane, are_doubles) ? "%cnan:arithmetic" : "%c0x%" PRIx64,
			            shift ? ',' : ':', lane);
		}
	} else {
		text_put(out, word);
	}
}

static void put_with_open_nans(struct text *out, const char *values, struct wasm_types types)
{
	struct text patterns = {0};
	char *copy = duplicate(values), *rest = copy;
	for (const char *word; (word = next_word(&rest, ' '));) {
		text_put(&patterns, patterns.size ? " " : "");
		add_open_pattern(&patterns, word);
	}
	put_patterns(out, text_string(&patterns), types);
	free(patterns.data);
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
		text_printf(out, " \"%s\"", trap_wording(answer->detail));
	else if (answer->outcome == OUTCOME_RETURN)
		(nans == OPEN_NANS ? put_with_open_nans : put_patterns)(out, answer->detail, types);
	text_put(out, keyword ? ")" : "");
}
