#include "lib/record/expectation.h"

#include "lib/base/record.h"
#include "lib/record/effects.h"
#include "lib/record/import-call.h"
#include "lib/record/open-bits.h"
#include "lib/record/trap.h"
#include "lib/record/value.h"

static bool float_matches(uint64_t bits, bool is_double, const char *pattern)
{
	uint64_t number;
	if (same(pattern, "nan:canonical"))
		return is_canonical_nan(bits, is_double);
	if (same(pattern, "nan:arithmetic"))
		return is_arithmetic_nan(bits, is_double);
	if (same(pattern, "nan:any"))
		return is_nan(bits, is_double);
	return parse_number(pattern, &number) && number == bits;
}

static bool lanes_match(struct value vector, bool are_doubles, char *patterns)
{
	for (uint32_t shift = 0; shift < 128; shift += are_doubles ? 64 : 32) {
		const char *pattern = next_word(&patterns, ',');
		if (!pattern || !float_matches(lane_at(vector, shift, are_doubles), are_doubles, pattern))
			return false;
	}
	return true;
}

static bool reference_matches(struct value reference, const char *pattern)
{
	bool is_eq =
	    reference.high == REF_I31 || reference.high == REF_STRUCT || reference.high == REF_ARRAY;
	if (same(pattern, "ref:eq"))
		return is_eq;
	if (same(pattern, "ref:any"))
		return is_eq || reference.high == REF_HOST;
	struct typed_value wanted;
	return value_parse(pattern, &wanted) && wanted.type == ANYREF &&
	       wanted.bits.high == reference.high &&
	       (!wanted.bits.low || wanted.bits.low == reference.low);
}

static bool differs_only_in(struct typed_value got, struct typed_value wanted, struct value open)
{
	return got.type == wanted.type && got.type != ANYREF &&
	       !((got.bits.low ^ wanted.bits.low) & ~open.low) &&
	       !((got.bits.high ^ wanted.bits.high) & ~open.high);
}

static bool matches_but_for(const char *actual, const char *pattern, struct value open)
{
	struct typed_value got, wanted;
	return value_parse(actual, &got) && value_parse(pattern, &wanted) &&
	       differs_only_in(got, wanted, open);
}

static bool value_matches(const char *actual, char *pattern)
{
	struct typed_value value, wanted;
	struct value open;
	if (same(actual, pattern))
		return true;
	if (!value_parse(actual, &value))
		return false;
	if (parse_with_open_bits(pattern, &wanted, &open))
		return differs_only_in(value, wanted, open);
	if (value.type == F32 || value.type == F64)
		return after(pattern, value.type == F32 ? "f32:" : "f64:") &&
		       float_matches(value.bits.low, value.type == F64, strchr(pattern, ':') + 1);
	if (value.type == V128)
		return (after(pattern, "f32x4:") || after(pattern, "f64x2:")) &&
		       lanes_match(value.bits, after(pattern, "f64x2:"), strchr(pattern, ':') + 1);
	return value.type == ANYREF && reference_matches(value.bits, pattern);
}

static bool any_matches(const char *actual, char *alternatives)
{
	for (char *pattern; (pattern = next_word(&alternatives, '|'));)
		if (value_matches(actual, pattern))
			return true;
	return false;
}

static bool each_matches(struct result result, const char *expected, const struct value *open_bits,
                         size_t count)
{
	if (result.outcome != OUTCOME_RETURN)
		return false;
	char *copies[] = {duplicate(result.detail), nearest_effects(expected, result.detail)};
	char *values = copies[0], *patterns = copies[1], *value, *pattern;
	for (size_t i = 0;; i++) {
		value = next_word(&values, ' ');
		pattern = next_word(&patterns, ' ');
		if (!value || !pattern ||
		    !((i < count && matches_but_for(value, pattern, open_bits[i])) ||
		      any_matches(value, pattern)))
			break;
	}
	free(copies[0]);
	free(copies[1]);
	return !value && !pattern;
}

static bool returned(struct result result, const char *expected)
{
	return each_matches(result, expected, NULL, 0);
}

/*
 * A trap with no words may be of any kind. A script whose words are not the spec's takes any trap
 * but a full stack.
 */
static bool trapped(struct result result, const char *message)
{
	uint32_t actual = trap_kinds(result.detail), wanted = trap_kinds_expected(message);
	return result.outcome == OUTCOME_TRAP &&
	       (!*result.detail || (wanted ? (actual & wanted) != 0 : actual != trap_exhaustion()));
}

static bool exhausted(struct result result, const char *message)
{
	(void)message;
	return result.outcome == OUTCOME_TRAP &&
	       (!*result.detail || trap_kinds(result.detail) & trap_exhaustion());
}

/* Scripts may give the start of the spec's words. Any others fit both reasons. */
static bool has_other_reason(const char *detail, const char *message)
{
	return (same(detail, UNKNOWN_IMPORT) && after(message, "incompatible import")) ||
	       (same(detail, INCOMPATIBLE_IMPORT) && after(message, UNKNOWN_IMPORT));
}

static bool failed_to_link(struct result result, const char *message)
{
	return result.outcome == OUTCOME_UNLINKABLE && !has_other_reason(result.detail, message);
}

static const struct expectation {
	const char *name, *description;
	uint32_t outcomes; /* that satisfy it, unless it has a test */
	bool (*test)(struct result, const char *rest);
	enum symptom if_missed; /* when the code returns or the module is accepted instead */
} expectations[] = {
    {"return", "no result", 0, returned, SYMPTOM_WRONG_VALUE},
    {"trap", "a trap", 0, trapped, SYMPTOM_MISSING_TRAP},
    {"exhaustion", "a trap", 0, exhausted, SYMPTOM_MISSING_TRAP},
    {"exception", "an exception", 1 << OUTCOME_EXCEPTION, NULL, SYMPTOM_MISSING_EXCEPTION},
    {"refused", "a refusal", 1 << OUTCOME_REFUSED, NULL, SYMPTOM_ACCEPTED_INVALID},
    {"unlinkable", "a link error", 0, failed_to_link, SYMPTOM_MISSING_LINK_ERROR},
    {"success", "success", 1 << OUTCOME_RETURN | 1 << OUTCOME_ACCEPTED, NULL, SYMPTOM_WRONG_VALUE},
};

static const struct expectation *take_expectation(const char **text)
{
	for (size_t i = 0; i < COUNT(expectations); i++) {
		const char *rest = after(*text, expectations[i].name);
		if (rest && (!*rest || *rest == ' ')) {
			*text = rest + (*rest == ' ');
			return &expectations[i];
		}
	}
	return NULL;
}

bool is_expectation(const char *expected)
{
	return take_expectation(&expected);
}

bool satisfies(struct result result, const char *expected)
{
	const struct expectation *expectation = take_expectation(&expected);
	return expectation->test ? expectation->test(result, expected)
	                         : expectation->outcomes >> result.outcome & 1;
}

bool satisfies_but_for(struct result result, const char *expected, const struct value *open_bits,
                       size_t count)
{
	return take_expectation(&expected)->test == returned &&
	       each_matches(result, expected, open_bits, count);
}

bool needs_opinion(struct result result, const char *expected)
{
	return !is_untried(result.outcome) && (is_in_doubt(&result) || !satisfies(result, expected));
}

bool is_exhaustion(struct result result)
{
	return result.outcome == OUTCOME_TRAP && trap_kinds(result.detail) == trap_exhaustion();
}

bool expects_exhaustion(const char *expected)
{
	const struct expectation *expectation = take_expectation(&expected);
	return expectation->test == exhausted ||
	       (expectation->test == trapped && trap_kinds(expected) == trap_exhaustion());
}

char *expectation_of(struct result result)
{
	static const char *const names[OUTCOME_PENDING] = {
	    [OUTCOME_RETURN] = "return",       [OUTCOME_TRAP] = "trap",
	    [OUTCOME_EXCEPTION] = "exception", [OUTCOME_ACCEPTED] = "success",
	    [OUTCOME_REFUSED] = "refused",     [OUTCOME_UNLINKABLE] = "unlinkable",
	};
	const char *name = is_exhaustion(result) ? "exhaustion" : names[result.outcome];
	return name ? format("%s%s%s", name, *result.detail ? " " : "", result.detail) : NULL;
}

bool results_agree(struct result result, struct result oracle)
{
	char *expected = expectation_of(oracle);
	bool agree = expected ? satisfies(result, expected)
	                      : result.outcome == OUTCOME_HANG && oracle.outcome == OUTCOME_HANG;
	free(expected);
	return agree;
}

enum symptom symptom_between(struct result result, const char *expected)
{
	static const enum symptom symptoms[OUTCOME_PENDING] = {
	    [OUTCOME_TRAP] = SYMPTOM_STRAY_TRAP,
	    [OUTCOME_EXCEPTION] = SYMPTOM_STRAY_EXCEPTION,
	    [OUTCOME_CONVENTION] = SYMPTOM_BROKEN_CONVENTION,
	    [OUTCOME_CRASH] = SYMPTOM_CRASH,
	    [OUTCOME_HANG] = SYMPTOM_HANG,
	    [OUTCOME_REFUSED] = SYMPTOM_NOTHING_TO_RUN,
	    [OUTCOME_UNLINKABLE] = SYMPTOM_STRAY_LINK_ERROR,
	    [OUTCOME_MISTAKE] = SYMPTOM_NOTHING_TO_RUN,
	};
	enum symptom if_missed = take_expectation(&expected)->if_missed;
	if (result.outcome == OUTCOME_TRAP && if_missed == SYMPTOM_MISSING_TRAP)
		return SYMPTOM_WRONG_TRAP;
	return symptoms[result.outcome] ? symptoms[result.outcome] : if_missed;
}

static void describe(struct text *out, const char *what, const char *detail, bool detail_says_all)
{
	const char *call = after(detail, IMPORT_CALL), *arguments = call ? strchrnul(call, ' ') : NULL;
	if (call)
		text_printf(out, "a call of the import %.*s(%s)", (int)(arguments - call), call,
		            arguments + (*arguments == ' '));
	else if (!*detail || detail_says_all)
		text_put(out, is_effect(detail) ? "other effects" : *detail ? detail : what);
	else
		text_printf(out, "%s (%s)", what, detail);
}

void describe_expectation(struct text *out, const char *expected)
{
	const struct expectation *expectation = take_expectation(&expected);
	describe(out, expectation->description, expected, expectation->test == returned);
}

void describe_result(struct text *out, struct result result)
{
	static const char *const descriptions[OUTCOME_PENDING] = {
	    [OUTCOME_RETURN] = "no result",        [OUTCOME_TRAP] = "a trap",
	    [OUTCOME_EXCEPTION] = "an exception",  [OUTCOME_CONVENTION] = "a broken calling convention",
	    [OUTCOME_CRASH] = "a crash",           [OUTCOME_HANG] = "a hang",
	    [OUTCOME_ACCEPTED] = "acceptance",     [OUTCOME_REFUSED] = "a refusal",
	    [OUTCOME_UNLINKABLE] = "a link error", [OUTCOME_MISTAKE] = "nothing to run",
	};
	const char *description = descriptions[result.outcome];
	describe(out, description ? description : outcome_names[result.outcome], result.detail,
	         result.outcome == OUTCOME_RETURN);
}
