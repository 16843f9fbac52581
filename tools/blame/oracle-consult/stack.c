/* The spec sets no depth for the stack. This tells a deep call from one that has run away. */
#include "blame/oracle-consult/inquiry.h"

static bool bears_on_depth(const struct matter *matter)
{
	bool is_exhausted = is_exhaustion(matter->compiler) || expects_exhaustion(matter->expected);
	return is_exhausted && (is_unexplained(matter) || matter->step->writes_state);
}

static bool is_worth_hearing(const struct group *group)
{
	bool has_exhaustion = false;
	FOR_EACH (matter, group->matters) {
		has_exhaustion |= bears_on_depth(*matter);
		if (has_exhaustion && is_unexplained(*matter))
			return true;
	}
	return false;
}

/* What a call wrote before its stack ran out depends on the depth, and so may what reads that. */
static void allow_what_follows(struct group *group, const struct result *deep,
                               const struct result *shallow)
{
	bool has_written = false;
	FOR_EACH (item, group->matters) {
		struct matter *matter = *item;
		uint32_t number = matter->step->number;
		if (has_written && is_wasm_ending(matter->compiler.outcome) &&
		    !is_exhaustion(shallow[number]) && !same_answer(deep[number], shallow[number])) {
			allow(&matter->of_compiler, FREEDOM_STACK);
			allow(&matter->of_script, FREEDOM_STACK);
		}
		has_written |= matter->step->writes_state && is_exhaustion(matter->compiler) &&
		               is_exhaustion(shallow[number]);
	}
}

void try_a_shallow_stack(struct inquiry *inquiry)
{
	bool hears_any = false;
	FOR_EACH (group, inquiry->groups)
		hears_any |= group->is_heard = group->sites & SITE_CALL && is_worth_hearing(group);
	if (!hears_any)
		return;
	struct result *deep = ask_in_worlds(inquiry);
	FOR_EACH (group, inquiry->groups)
		group->world.is_shallow = true;
	struct result *shallow = ask_in_worlds(inquiry);
	FOR_EACH (group, inquiry->groups) {
		group->world.is_shallow = false;
		if (!group->is_heard)
			continue;
		weigh(inquiry, group, shallow, FREEDOM_STACK);
		allow_what_follows(group, deep, shallow);
		/* When the oracle's own stack runs out too, nothing speaks against the script. */
		FOR_EACH (matter, group->matters)
			if (is_exhaustion(deep[(*matter)->step->number]))
				allow(&(*matter)->of_script, FREEDOM_STACK);
	}
	free(deep);
	free(shallow);
}
