/* The spec sets no depth for the stack. This tells a deep call from one that has run away. */
#include "blame/oracle-consult/consultation.h"

static bool bears_on_depth(const struct checked_step *checked)
{
	bool is_exhausted = is_exhaustion(checked->compiler) || expects_exhaustion(checked->expected);
	return is_exhausted && (is_unexplained(checked) || checked->step->writes_state);
}

static bool is_worth_a_rerun(const struct group *group)
{
	bool has_exhaustion = false;
	FOR_EACH (checked, group->steps) {
		has_exhaustion |= bears_on_depth(*checked);
		if (has_exhaustion && is_unexplained(*checked))
			return true;
	}
	return false;
}

/* What a call wrote before its stack ran out depends on the depth, and so may what reads that. */
static void allow_what_follows(struct group *group, const struct result *deep,
                               const struct result *shallow)
{
	bool has_written = false;
	FOR_EACH (item, group->steps) {
		struct checked_step *checked = *item;
		uint32_t number = checked->step->number;
		if (has_written && is_wasm_ending(checked->compiler.outcome) &&
		    !is_exhaustion(shallow[number]) && !same_answer(deep[number], shallow[number])) {
			allow(&checked->of_compiler, FREEDOM_STACK);
			allow(&checked->of_script, FREEDOM_STACK);
		}
		has_written |= checked->step->writes_state && is_exhaustion(checked->compiler) &&
		               is_exhaustion(shallow[number]);
	}
}

void try_a_shallow_stack(struct consultation *consultation)
{
	bool selects_any = false;
	FOR_EACH (group, consultation->groups)
		selects_any |= group->in_next_run = is_worth_a_rerun(group);
	if (!selects_any)
		return;
	struct result *deep = rerun_with_choices(consultation);
	FOR_EACH (group, consultation->groups)
		group->choices.is_shallow = true;
	struct result *shallow = rerun_with_choices(consultation);
	FOR_EACH (group, consultation->groups) {
		group->choices.is_shallow = false;
		if (!group->in_next_run)
			continue;
		allow_for_both(consultation, group, shallow, FREEDOM_STACK);
		allow_what_follows(group, deep, shallow);
		/* When the oracle's own stack runs out too, nothing speaks against the script. */
		FOR_EACH (checked, group->steps)
			if (is_exhaustion(deep[(*checked)->step->number]))
				allow(&(*checked)->of_script, FREEDOM_STACK);
	}
	free(deep);
	free(shallow);
}
