#include "gate/verdict-gate/change.h"

const struct meaning meanings[CHANGES] = {
    [NO_CHANGE] = {"", "", NOTICE},
    [NEW_FAILURE] = {"new-failure", "New failures", RED},
    [WORSE_FAILURE] = {"worse-failure", "Listed, and now failing in a worse way", RED},
    [MORE_CALLS] = {"more-calls",
                    "Listed for an earlier build, and now in clearly more of the export's calls",
                    RED},
    [DOUBTFUL_FAILURE] =
        {"doubtful-failure",
         "Failures that may be new: after the edit, a listed one cannot be told from its twin",
         RED},
    [NEWLY_ACCEPTED] = {"accepted-invalid", "Invalid modules accepted", RED},
    [NEW_CRASH] = {"new-crash", "New compiler crashes", RED},
    [MODULE_DECLINED] = {"module-declined", "Declined in your module, which so cannot be shipped",
                         RED},
    [EMULATOR_FAULT] = {"emulator-fault", "Faults of the emulator, not of the compiler", RED},
    [LEFT_OPEN] = {"left-open",
                   "Left open: the script wants one result, and the spec allows this one too", RED},
    [WRONG_EXPECTATION] = {"wrong-expectation",
                           "Wrong expectations: the oracle contradicts the script", RED},
    [NEVER_RAN] = {"never-ran", "Your tests that never ran", RED},
    [LOST_COVERAGE] = {"lost-coverage", "Lost coverage", RED},
    [COLLAPSE] = {"collapse", "A collapse: over a tenth of what passed is now declined", RED},
    [LOW_REACH] = {"low-reach", "Too little of your module ran", RED},
    [REACH_FELL] = {"reach-fell", "Clearly less of your module ran than the baseline lists", RED},
    [NEW_DECLINE] = {"new-decline", "Passed before, and now declined", RED_WITH_COVERAGE},
    [UNLISTED_DECLINE] = {"unlisted-decline", "Declined, and not in the baseline",
                          RED_WITH_COVERAGE},
    [NOW_PASSES] = {"now-passes", "Listed, and now passing", NOTICE},
    [NOW_DECLINED] = {"now-declined", "Listed, and now declined", NOTICE},
    [NOW_OTHERWISE] = {"now-otherwise", "Listed, and now ending in another way", NOTICE},
    [LISTED_FOR_EARLIER_BUILD] = {"earlier-build",
                                  "Listed for an earlier build, so not compared call by call",
                                  NOTICE},
    [LISTED_BY_EXPORT] = {"listed-by-export", "Listed only by export, so not compared call by call",
                          NOTICE},
    [REACH_UNLISTED] = {"reach-unlisted", "Reach that is not as the baseline lists it", NOTICE},
    [UNLISTED_PASS] = {"unlisted-pass", "Passing, and not in the baseline yet",
                       NOTICE_WITH_BASELINE},
    [NOT_RUN] = {"not-run", "Never ran, and not in the baseline", NOTICE},
};

/* By the state before, and then the state now. */
/* clang-format off */
static const enum change changes[STATES][STATES] = {
    /*                     PASSES         FAILS        IS_DECLINED       CRASHES_COMPILER IS_UNSUPPORTED IS_IN_DOUBT    IS_SKIPPED     IS_ABSENT */
    [PASSES] =           { NO_CHANGE,     NEW_FAILURE, NEW_DECLINE,      LOST_COVERAGE,   LOST_COVERAGE, LOST_COVERAGE, LOST_COVERAGE, LOST_COVERAGE },
    [FAILS] =            { NOW_PASSES,    NO_CHANGE,   NOW_DECLINED,     NEW_CRASH,       NEVER_RAN,     NEVER_RAN,     NOW_OTHERWISE, NOW_OTHERWISE },
    [IS_DECLINED] =      { NOW_PASSES,    NEW_FAILURE, NO_CHANGE,        NEW_CRASH,       NEVER_RAN,     NEVER_RAN,     NOW_OTHERWISE, NO_CHANGE },
    [CRASHES_COMPILER] = { NOW_PASSES,    NEW_FAILURE, NOW_DECLINED,     NO_CHANGE,       NEVER_RAN,     NEVER_RAN,     NOW_OTHERWISE, NO_CHANGE },
    [IS_UNSUPPORTED] =   { NOW_PASSES,    NEW_FAILURE, NOW_DECLINED,     NEW_CRASH,       NO_CHANGE,     NOW_OTHERWISE, NOW_OTHERWISE, NO_CHANGE },
    [IS_IN_DOUBT] =      { NOW_PASSES,    NEW_FAILURE, NOW_DECLINED,     NEW_CRASH,       NOW_OTHERWISE, NO_CHANGE,     NOW_OTHERWISE, NO_CHANGE },
    [IS_SKIPPED] =       { NOW_PASSES,    NEW_FAILURE, NOW_DECLINED,     NEW_CRASH,       NEVER_RAN,     NEVER_RAN,     NO_CHANGE,     NO_CHANGE },
    [IS_ABSENT] =        { UNLISTED_PASS, NEW_FAILURE, UNLISTED_DECLINE, NEW_CRASH,       NEVER_RAN,     NEVER_RAN,     NO_CHANGE,     NO_CHANGE },
};
/* clang-format on */

enum state state_before(const struct pair *pair)
{
	return pair->entry ? pair->entry->state : IS_ABSENT;
}

enum state state_now(const struct pair *pair)
{
	return pair->row ? state_of(pair->row) : IS_ABSENT;
}

static enum change change_of_new_failure(const struct verdict_record *row)
{
	if (row->blame == BLAME_EMULATOR)
		return EMULATOR_FAULT;
	if (row->blame == BLAME_LEFT_OPEN)
		return LEFT_OPEN;
	if (row->blame == BLAME_WRONG_EXPECTATION)
		return WRONG_EXPECTATION;
	return row->kind == ACCEPTED_INVALID ? NEWLY_ACCEPTED : NEW_FAILURE;
}

static enum change change_of_listed_failure(const struct pair *pair)
{
	const struct entry *before = pair->entry;
	const struct verdict_record *now = pair->row;
	if (pair->is_doubtful)
		return DOUBTFUL_FAILURE;
	if ((is_wild(now->symptom) && !is_wild(before->symptom)) ||
	    (now->blame == BLAME_MISCOMPILE && clears_the_compiler(before->blame)))
		return WORSE_FAILURE;
	bool has_same_symptom = before->symptom == NO_SYMPTOM || before->symptom == now->symptom;
	return has_same_symptom && same(before->values, values_of(now)) ? NO_CHANGE : NOW_OTHERWISE;
}

enum change change_of(const struct pair *pair, struct demands demands)
{
	static const enum change of_basis[] = {[BY_EXPORT] = LISTED_BY_EXPORT,
	                                       [IN_EARLIER_BUILD] = LISTED_FOR_EARLIER_BUILD,
	                                       [IN_FEWER_CALLS] = MORE_CALLS};
	enum state before = state_before(pair), now = state_now(pair);
	enum change change = changes[before][now];
	if (now == FAILS)
		change =
		    before == FAILS ? change_of_listed_failure(pair) : change_of_new_failure(pair->row);
	if (pair->basis != BY_DIRECTIVE && change != WORSE_FAILURE)
		return of_basis[pair->basis];
	if (demands.all_compiles && now == IS_DECLINED && before != IS_DECLINED)
		return MODULE_DECLINED;
	if (change == LOST_COVERAGE && pair->row && pair->row->follows_decline)
		return now == IS_IN_DOUBT && demands.all_runs ? NEVER_RAN : NEW_DECLINE;
	return change == NEVER_RAN && !demands.all_runs ? NOT_RUN : change;
}

bool is_collapse(size_t declined, size_t listed_passes)
{
	return declined >= 100 && declined * 10 > listed_passes;
}
