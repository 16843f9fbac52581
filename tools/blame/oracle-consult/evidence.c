/* What an answer of the oracle's shows to be allowed. */
#include "blame/oracle-consult/inquiry.h"
#include "lib/record/trap.h"

static bool is_unchecked(const struct inquiry *inquiry, struct result answer)
{
	return inquiry->lacks_bounds_checks && answer.outcome == OUTCOME_TRAP &&
	       trap_kinds(answer.detail) == trap_memory_bounds();
}

bool agrees_with_compiler(const struct inquiry *inquiry, const struct matter *matter,
                          struct result answer)
{
	return !is_in_doubt(&answer) &&
	       (is_unchecked(inquiry, answer) || results_agree(matter->compiler, answer));
}

bool agrees_with_script(const struct inquiry *inquiry, const struct matter *matter,
                        struct result answer)
{
	(void)inquiry;
	return !is_in_doubt(&answer) && satisfies(answer, matter->expected);
}

bool same_answer(struct result a, struct result b)
{
	return a.outcome == b.outcome && same(a.detail, b.detail);
}

void allow(struct finding *finding, enum freedom freedom)
{
	if (!finding->is_allowed)
		*finding = (struct finding){true, freedom};
}

void weigh_for_compiler(const struct inquiry *inquiry, struct group *group,
                        const struct result *answers, enum freedom freedom)
{
	bool has_stored_wildly = false;
	FOR_EACH (item, group->matters) {
		struct matter *matter = *item;
		struct result answer = answers[matter->step->number];
		if (is_unchecked(inquiry, answer) || (has_stored_wildly && matter->step->reads_state))
			allow(&matter->of_compiler, freedom ? freedom : FREEDOM_UNCHECKED);
		else if (agrees_with_compiler(inquiry, matter, answer))
			allow(&matter->of_compiler, freedom);
		has_stored_wildly |= is_unchecked(inquiry, answer) && matter->step->writes_state &&
		                     ended_cleanly(matter->compiler.outcome);
	}
}

void weigh_for_script(const struct inquiry *inquiry, struct group *group,
                      const struct result *answers, enum freedom freedom)
{
	FOR_EACH (item, group->matters) {
		struct matter *matter = *item;
		struct result answer = answers[matter->step->number];
		if (matter->is_open && !matter->of_script.is_allowed && matter->script_applies &&
		    agrees_with_script(inquiry, matter, answer)) {
			allow(&matter->of_script, freedom);
			matter->oracle = answer;
		}
	}
}

void weigh(const struct inquiry *inquiry, struct group *group, const struct result *answers,
           enum freedom freedom)
{
	weigh_for_compiler(inquiry, group, answers, freedom);
	weigh_for_script(inquiry, group, answers, freedom);
}

bool is_unexplained(const struct matter *matter)
{
	return matter->is_open && (!matter->of_compiler.is_allowed ||
	                           (matter->script_applies && !matter->of_script.is_allowed));
}

bool hear_groups(struct inquiry *inquiry, unsigned sites, bool (*has)(const struct matter *))
{
	bool hears_any = false;
	FOR_EACH (group, inquiry->groups) {
		group->is_heard = false;
		FOR_EACH (matter, group->matters)
			group->is_heard |= (!sites || group->sites & sites) && has(*matter);
		hears_any |= group->is_heard;
	}
	return hears_any;
}
