/* What an answer of the oracle's shows to be allowed. */
#include "blame/oracle-consult/consultation.h"
#include "lib/record/trap.h"

static bool is_unchecked(const struct consultation *consultation, struct result answer)
{
	return consultation->lacks_bounds_checks && answer.outcome == OUTCOME_TRAP &&
	       trap_kinds(answer.detail) == trap_memory_bounds();
}

bool agrees_with_compiler(const struct consultation *consultation,
                          const struct checked_step *checked, struct result answer)
{
	return !is_in_doubt(&answer) &&
	       (is_unchecked(consultation, answer) || results_agree(checked->compiler, answer));
}

bool agrees_with_script(const struct consultation *consultation, const struct checked_step *checked,
                        struct result answer)
{
	(void)consultation;
	return !is_in_doubt(&answer) && satisfies(answer, checked->expected);
}

bool same_answer(struct result a, struct result b)
{
	return a.outcome == b.outcome && same(a.detail, b.detail);
}

void allow(struct allowance *allowance, enum freedom freedom)
{
	if (!allowance->is_allowed)
		*allowance = (struct allowance){true, freedom};
}

void allow_for_compiler(const struct consultation *consultation, struct group *group,
                        const struct result *answers, enum freedom freedom)
{
	bool has_stored_wildly = false;
	FOR_EACH (item, group->steps) {
		struct checked_step *checked = *item;
		struct result answer = answers[checked->step->number];
		if (is_unchecked(consultation, answer) || (has_stored_wildly && checked->step->reads_state))
			allow(&checked->of_compiler, freedom ? freedom : FREEDOM_UNCHECKED);
		else if (agrees_with_compiler(consultation, checked, answer))
			allow(&checked->of_compiler, freedom);
		has_stored_wildly |= is_unchecked(consultation, answer) && checked->step->writes_state &&
		                     ended_cleanly(checked->compiler.outcome);
	}
}

void allow_for_script(const struct consultation *consultation, struct group *group,
                      const struct result *answers, enum freedom freedom)
{
	FOR_EACH (item, group->steps) {
		struct checked_step *checked = *item;
		struct result answer = answers[checked->step->number];
		if (checked->is_disputed && !checked->of_script.is_allowed && checked->script_applies &&
		    agrees_with_script(consultation, checked, answer)) {
			allow(&checked->of_script, freedom);
			checked->oracle = answer;
		}
	}
}

void allow_for_both(const struct consultation *consultation, struct group *group,
                    const struct result *answers, enum freedom freedom)
{
	allow_for_compiler(consultation, group, answers, freedom);
	allow_for_script(consultation, group, answers, freedom);
}

void withhold(struct checked_step *checked, const char *doubt)
{
	checked->oracle = (struct result){checked->step->number, OUTCOME_UNSUPPORTED, .detail = doubt,
	                                  .doubt = doubt};
	checked->is_disputed = false;
}

bool is_unexplained(const struct checked_step *checked)
{
	return checked->is_disputed && (!checked->of_compiler.is_allowed ||
	                                (checked->script_applies && !checked->of_script.is_allowed));
}

bool may_be_explained(const struct checked_step *checked)
{
	bool doubts_script = checked->script_applies && !checked->of_script.is_allowed;
	return is_unexplained(checked) && (!checked->has_crashed || doubts_script);
}

bool select_groups(struct consultation *consultation, uint32_t effects,
                   bool (*has)(const struct checked_step *))
{
	bool selects_any = false;
	FOR_EACH (group, consultation->groups) {
		group->in_next_run = false;
		FOR_EACH (checked, group->steps)
			group->in_next_run |= (!effects || group->effects & effects) && has(*checked);
		selects_any |= group->in_next_run;
	}
	return selects_any;
}
