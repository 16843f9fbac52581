/* Writes a session's results. Each names the earlier step that decides it or puts it in doubt. */
#include "lib/record/result.h"
#include "lib/session/session.h"

static enum cause cause_of(const struct step *missed)
{
	if (missed->is_lost)
		return CAUSE_LOST;
	switch (missed->outcome) {
	case OUTCOME_DECLINED:
		return CAUSE_DECLINE;
	case OUTCOME_CRASH:
		return CAUSE_CRASH;
	case OUTCOME_HANG:
		return CAUSE_HANG;
	default:
		return CAUSE_NOT_RUN;
	}
}

/* A decline outweighs a crash, which the gate sees by itself, so that declining stays a notice. */
static const struct step *weightier(const struct step *first, const struct step *second)
{
	static const int weights[CAUSES] = {[CAUSE_DECLINE] = 1, [CAUSE_LOST] = 2};
	if (!first || !second)
		return first ? first : second;
	return weights[cause_of(second)] > weights[cause_of(first)] ? second : first;
}

static bool has_missing_writes(const struct session *session, const struct step *step)
{
	return step->writes_state && !is_isolated(session, step) &&
	       (!ended_cleanly(step->outcome) || step->is_lost);
}

/* Whether imports match depends on how far their memories and tables have grown. */
static bool rests_on_state(const struct step *step)
{
	if (step->action == ACTION_LINK)
		return step->import_count && !is_untried(step->outcome);
	return step->reads_state && (ran_code(step->outcome) || step->outcome == OUTCOME_UNLINKABLE);
}

void session_print(const struct session *session, FILE *out)
{
	if (session->limits.prints_times) {
		limits_print_times(&session->limits, out);
		return;
	}
	const struct step **missed = allocate(session->plan.steps.count + 1, sizeof *missed);
	const struct step *missed_anywhere = NULL;
	FOR_EACH (step, session->plan.steps) {
		if (session->only && step->number != session->only)
			continue;
		const struct step **in_group =
		    step->group == EVERY_GROUP ? &missed_anywhere : &missed[step->group];
		const struct step *doubt = weightier(*in_group, missed_anywhere);
		struct result result = {step->number, step->outcome, step->detail, .place = step->place};
		result.first_attempt = step->first_attempt;
		if (step->origin) {
			result.cause = CAUSE_MODULE;
			result.cause_line = step->origin->line;
		} else if (doubt && rests_on_state(step)) {
			result.cause = cause_of(doubt);
			result.cause_line = doubt->line;
		}
		result_write(out, &result);
		if (has_missing_writes(session, step))
			*in_group = weightier(*in_group, step);
	}
	free(missed);
}
