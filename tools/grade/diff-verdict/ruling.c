#include "grade/diff-verdict/ruling.h"
#include "lib/oracle/opinion.h"
#include "lib/record/effects.h"
#include "lib/record/trap.h"

static struct text reason, detail, got, applying;

static const char *const freedoms[FREEDOMS] = {
    [FREEDOM_GROWTH] = "the spec lets memory.grow and table.grow be refused",
    [FREEDOM_NAN] = "the bits of a computed NaN are open: expect nan:canonical or nan:arithmetic",
    [FREEDOM_STACK] = "the spec sets no depth for the stack",
    [FREEDOM_EMULATOR] = "QEMU carries out the first half of a vector store that traps",
};

static void describe_cause(struct result result)
{
	static const char *const endings[CAUSES] = {
	    [CAUSE_DECLINE] = "could not run",
	    [CAUSE_NOT_RUN] = "could not run",
	    [CAUSE_CRASH] = "crashed",
	    [CAUSE_HANG] = "hung",
	    [CAUSE_LOST] = "could not be repeated",
	};
	if (result.cause == CAUSE_MODULE)
		text_printf(&detail, " (module at line %" PRIu32 ")", result.cause_line);
	else if (result.cause == CAUSE_DEPARTURE)
		text_printf(&detail, " (at line %" PRIu32 ")", result.cause_line);
	else if (is_in_doubt(&result))
		text_printf(&detail, " (line %" PRIu32 " %s)", result.cause_line, endings[result.cause]);
}

static struct verdict_record passed(struct result result)
{
	return (struct verdict_record){.kind = ran_code(result.outcome)            ? RAN_RIGHT
	                                       : result.outcome == OUTCOME_REFUSED ? REJECTED_INVALID
	                                                                           : NOTHING_TO_RUN};
}

static struct verdict_record set_aside(enum verdict_kind kind, const char *why,
                                       struct result result)
{
	text_put(&reason, kind == COMPILER_CRASH ? "the compiler crashed: " : "");
	text_put(&reason, why);
	text_put(&detail, reason.data);
	describe_cause(result);
	return (struct verdict_record){.kind = kind, .follows_decline = result.cause == CAUSE_DECLINE};
}

static struct verdict_record untried(struct result result)
{
	static const enum verdict_kind kinds[] = {
	    [OUTCOME_DECLINED] = CLEAN_DECLINE,
	    [OUTCOME_COMPILER_CRASH] = COMPILER_CRASH,
	    [OUTCOME_UNSUPPORTED] = NOT_MODELLED,
	    [OUTCOME_SKIPPED] = NOT_APPLICABLE,
	};
	return set_aside(kinds[result.outcome], result.detail, result);
}

static struct verdict_record failed(struct result result, const char *expected, enum blame blame)
{
	if (result.outcome == OUTCOME_RETURN && is_effect(result.detail) &&
	    after(expected, "return ")) {
		describe_first_difference(&reason, after(expected, "return "), result.detail);
	} else {
		text_put(&reason, "expected ");
		describe_expectation(&reason, expected);
		text_put(&reason, ", got ");
		describe_result(&reason, result);
	}
	text_printf(&detail, "%s: %s", blame_names[blame], reason.data);
	text_printf(&got, "%s%s%s", outcome_names[result.outcome], *result.detail ? " " : "",
	            result.detail);
	enum symptom symptom = symptom_between(result, expected);
	return (struct verdict_record){.kind = ran_code(result.outcome)              ? RAN_WRONG
	                                       : symptom == SYMPTOM_ACCEPTED_INVALID ? ACCEPTED_INVALID
	                                                                             : COULD_NOT_RUN,
	                               .blame = blame,
	                               .symptom = symptom,
	                               .expected = expected,
	                               .got = got.data};
}

static bool oracle_has_view(struct evidence on)
{
	return says_what_is_right(on.oracle, on.expected);
}

/* Why a trap that is not of the script's kind may yet be right; or NULL. */
static const char *doubt_of_trap_kind(struct evidence on)
{
	if (on.result.outcome != OUTCOME_TRAP || on.oracle.outcome != OUTCOME_TRAP)
		return NULL;
	if (!trap_kinds(on.result.detail))
		return "the engine's words for the trap are none of the spec's";
	return results_agree(on.result, on.oracle)
	           ? "the oracle does not tell these kinds of trap apart"
	           : NULL;
}

static const char *doubt_of_oracle(struct evidence on)
{
	if (on.oracle.outcome == OUTCOME_PENDING)
		return "no oracle was asked";
	if (*on.oracle.doubt && !oracle_has_view(on))
		return on.oracle.doubt;
	if (on.result.cause == CAUSE_LOST || is_in_doubt(&on.oracle))
		return "the state that it rests on could not be made again";
	if (is_exhaustion(on.oracle))
		return "the oracle's call stack is too small for it";
	return on.oracle.outcome == OUTCOME_HANG ? "the oracle did not end in time"
	                                         : "the oracle could not run it";
}

static struct verdict_record with_doubt(struct verdict_record verdict, struct evidence on)
{
	verdict.doubt = doubt_of_oracle(on);
	verdict.remedy = on.oracle.outcome == OUTCOME_PENDING ? "ORACLE=wabt" : on.oracle.remedy;
	return verdict;
}

static enum blame blame_for(struct evidence on)
{
	if (on.oracle.freedom)
		return on.oracle.freedom == FREEDOM_EMULATOR ? BLAME_EMULATOR : BLAME_LEFT_OPEN;
	if (!oracle_has_view(on) || (satisfies(on.oracle, on.expected) && doubt_of_trap_kind(on)))
		return BLAME_UNCONFIRMED;
	return satisfies(on.oracle, on.expected) ? BLAME_MISCOMPILE : BLAME_WRONG_EXPECTATION;
}

static void describe_unsettled(struct evidence on)
{
	if (on.oracle.outcome == OUTCOME_PENDING)
		return;
	if (on.oracle.outcome == OUTCOME_UNSUPPORTED) {
		text_printf(&detail, "; %s", on.oracle.detail);
	} else {
		text_put(&detail, "; the oracle cannot settle it, since its own run ends in ");
		describe_result(&detail, on.oracle);
	}
	describe_cause(is_in_doubt(&on.oracle) ? on.oracle : on.result);
}

static struct verdict_record fails_the_script(struct evidence on)
{
	struct verdict_record verdict = failed(on.result, on.expected, blame_for(on));
	verdict.doubt = on.oracle.doubt;
	verdict.remedy = on.oracle.remedy;
	if (on.oracle.freedom) {
		text_printf(&detail, "; %s", freedoms[on.oracle.freedom]);
	} else if (verdict.blame == BLAME_UNCONFIRMED && oracle_has_view(on)) {
		verdict.doubt = doubt_of_trap_kind(on);
		text_printf(&detail, "; %s", verdict.doubt);
	} else if (verdict.blame == BLAME_UNCONFIRMED) {
		verdict = with_doubt(verdict, on);
		describe_unsettled(on);
	} else if (verdict.blame == BLAME_WRONG_EXPECTATION && verdict.kind == ACCEPTED_INVALID) {
		text_put(&detail, "; the module is valid today, and the oracle accepts it too");
		verdict.kind = COULD_NOT_RUN;
		verdict.symptom = SYMPTOM_VALID_TODAY;
	} else if (verdict.blame == BLAME_WRONG_EXPECTATION && on.oracle.outcome != OUTCOME_MISTAKE) {
		text_put(&detail, "; the oracle gives ");
		describe_result(&detail, on.oracle);
		if (on.isolated.outcome != OUTCOME_PENDING && satisfies(on.isolated, on.expected))
			text_put(&detail, "; it would pass with ISOLATE=1");
	}
	return verdict;
}

static struct verdict_record fails_the_oracle(struct evidence on)
{
	char *expected = expectation_of(on.oracle);
	text_put(&applying, expected);
	free(expected);
	struct verdict_record verdict = failed(on.result, applying.data, BLAME_MISCOMPILE);
	text_put(&detail, "; an earlier step left other state, and the oracle expects that in it");
	describe_cause(on.result);
	verdict.doubt = on.oracle.doubt;
	verdict.remedy = on.oracle.remedy;
	return verdict;
}

/* The state is not the script's, and the oracle has not shown that its expectation still holds. */
static struct verdict_record rule_in_doubt(struct evidence on)
{
	bool is_confirmed = on.result.cause != CAUSE_LOST && on.oracle.outcome != OUTCOME_PENDING &&
	                    !is_in_doubt(&on.oracle) &&
	                    (on.oracle.freedom || results_agree(on.result, on.oracle));
	bool is_refuted = on.result.cause != CAUSE_LOST && !is_confirmed && oracle_has_view(on) &&
	                  !doubt_of_trap_kind(on) && on.oracle.outcome != OUTCOME_MISTAKE;
	if (is_refuted)
		return fails_the_oracle(on);
	if (satisfies(on.result, on.expected))
		return passed(on.result);
	if (is_confirmed)
		return set_aside(
		    NOT_APPLICABLE,
		    "not compared: an earlier step left other state, in which the oracle gives the same",
		    on.result);
	if (on.result.outcome == OUTCOME_CRASH || on.result.outcome == OUTCOME_CONVENTION) {
		/* No state makes these right, but nobody can say what would have been. */
		struct verdict_record verdict = failed(on.result, on.expected, BLAME_UNCONFIRMED);
		text_put(&detail, "; an earlier step may have left other state");
		describe_cause(on.result);
		return with_doubt(verdict, on);
	}
	struct verdict_record verdict = set_aside(
	    NOT_APPLICABLE,
	    "not compared: an earlier step left other state, and no oracle could say what is right in it",
	    on.result);
	verdict.is_unsettled = true;
	return with_doubt(verdict, on);
}

static bool script_applies(struct evidence on)
{
	return !is_in_doubt(&on.result) || (on.result.cause != CAUSE_LOST && oracle_has_view(on) &&
	                                    satisfies(on.oracle, on.expected));
}

static struct verdict_record decide(struct evidence on)
{
	if (is_untried(on.result.outcome))
		return untried(on.result);
	if (on.oracle.freedom == FREEDOM_UNCHECKED && !satisfies(on.result, on.expected))
		return set_aside(NOT_APPLICABLE, NEEDS_BOUNDS_CHECKS, on.result);
	if (!script_applies(on))
		return rule_in_doubt(on);
	return satisfies(on.result, on.expected) ? passed(on.result) : fails_the_script(on);
}

/* The machine or the engine may be at fault as well as the code, so nobody is blamed. */
static struct verdict_record stopped_once(struct result first, const char *expected)
{
	struct verdict_record verdict = first.outcome == OUTCOME_COMPILER_CRASH
	                                    ? untried(first)
	                                    : failed(first, expected, BLAME_UNCONFIRMED);
	verdict.is_intermittent = true;
	verdict.doubt = DID_NOT_REPEAT;
	text_printf(&detail, "; %s", verdict.doubt);
	return verdict;
}

static void clear_texts(void)
{
	text_clear(&reason);
	text_clear(&detail);
	text_clear(&got);
	text_clear(&applying);
}

/* Where the oracles ran an optimiser's output, its result may come with a freedom or a doubt. */
static struct result qualified_opinion(struct result opinion, struct result result)
{
	if (result.freedom)
		opinion.freedom = result.freedom;
	if (opinion.freedom || !*result.doubt)
		return opinion;
	return (struct result){result.number, OUTCOME_UNSUPPORTED, .detail = result.doubt,
	                       .doubt = result.doubt, .remedy = result.remedy};
}

struct verdict_record rule_on(struct evidence evidence)
{
	clear_texts();
	evidence.oracle = qualified_opinion(evidence.oracle, evidence.result);
	struct verdict_record verdict = decide(evidence);
	if (verdict.blame == BLAME_MISCOMPILE && *verdict.doubt)
		text_printf(&detail, "; %s", verdict.doubt);
	struct result first;
	if (verdict.blame != BLAME_MISCOMPILE && result_first_attempt(&evidence.result, &first)) {
		clear_texts();
		verdict = stopped_once(first, evidence.expected);
	}
	verdict.reason = reason.data;
	verdict.detail = detail.data;
	return verdict;
}
