/*
 * Searches for the grows that were refused. A world must fit the steps in their order, so a grow
 * that was seen to succeed explains nothing by being refused.
 */
#include "blame/oracle-consult/inquiry.h"

struct candidate {
	struct world world;
	struct result *answers;
};

struct search {
	struct inquiry *inquiry;
	struct group *group;
	bool (*fits)(const struct inquiry *, const struct matter *, struct result);
	LIST(struct result *) runs;
	bool has_hung; /* code may wait for a grow without end, and each such run is slow */
};

static struct candidate try_world(struct search *search, struct world world)
{
	search->group->world = world;
	struct candidate candidate = {world, ask_in_worlds(search->inquiry)};
	APPEND(search->runs, candidate.answers);
	FOR_EACH (matter, search->group->matters)
		search->has_hung |= candidate.answers[(*matter)->step->number].outcome == OUTCOME_HANG;
	return candidate;
}

static bool fits(const struct search *search, const struct matter *matter, struct candidate in)
{
	return search->fits(search->inquiry, matter, in.answers[matter->step->number]);
}

/* The first step that only one of them fits decides. A step that neither fits has another cause. */
static struct candidate better(const struct search *search, struct candidate first,
                               struct candidate second)
{
	FOR_EACH (matter, search->group->matters)
		if (fits(search, *matter, first) != fits(search, *matter, second))
			return fits(search, *matter, first) ? first : second;
	return first;
}

static bool fits_all(const struct search *search, struct candidate candidate)
{
	FOR_EACH (matter, search->group->matters)
		if ((*matter)->is_open && !fits(search, *matter, candidate))
			return false;
	return true;
}

static bool are_alike(const struct search *search, struct candidate a, struct candidate b)
{
	FOR_EACH (matter, search->group->matters)
		if (!same_answer(a.answers[(*matter)->step->number], b.answers[(*matter)->step->number]))
			return false;
	return true;
}

static struct world refusing(struct world world, uint64_t grows)
{
	world.refused_grows |= grows;
	return world;
}

static struct candidate search_from(struct search *search, struct candidate plain)
{
	struct candidate rest = try_world(search, refusing(plain.world, UINT64_MAX));
	bool explains_all =
	    fits_all(search, rest) && better(search, plain, rest).answers == rest.answers;
	if (explains_all || are_alike(search, rest, plain) || search->has_hung)
		return better(search, plain, rest);
	struct world sparing = rest.world;
	sparing.grants_zero = true;
	rest = better(search, try_world(search, sparing), rest);
	plain.world.grants_zero = rest.world.grants_zero;

	/* `settled` has decided the grows before the nth, and grants the others. `rest` refuses them.
	 */
	struct candidate settled = plain, best = better(search, plain, rest);
	for (uint32_t n = 0; n + 1 < COUNTED_GROWS && !search->has_hung && !fits_all(search, best) &&
	                     !are_alike(search, rest, settled);
	     n++) {
		settled =
		    better(search, settled, try_world(search, refusing(settled.world, UINT64_C(1) << n)));
		rest = try_world(search, refusing(settled.world, UINT64_MAX << (n + 1)));
		best = better(search, better(search, best, settled), rest);
	}
	return best;
}

static bool compiler_is_unexplained(const struct matter *matter)
{
	return matter->is_open && matter->step->reads_state && !matter->of_compiler.is_allowed;
}

static bool script_is_unexplained(const struct matter *matter)
{
	return matter->is_open && matter->step->reads_state && matter->script_applies &&
	       !matter->of_script.is_allowed;
}

static bool has_any(const struct group *group, bool (*test)(const struct matter *))
{
	FOR_EACH (matter, group->matters)
		if (test(*matter))
			return true;
	return false;
}

static struct world search_for(struct search search, struct result *plain, bool is_for_script)
{
	search.fits = is_for_script ? agrees_with_script : agrees_with_compiler;
	struct candidate best = search_from(&search, (struct candidate){{0}, plain});
	if (is_for_script)
		weigh_for_script(search.inquiry, search.group, best.answers, FREEDOM_GROWTH);
	else
		weigh_for_compiler(search.inquiry, search.group, best.answers, FREEDOM_GROWTH);
	FOR_EACH (run, search.runs)
		free(*run);
	free(search.runs.at);
	return best.world;
}

void try_refusing_growth(struct inquiry *inquiry, struct result *plain)
{
	FOR_EACH (group, inquiry->groups)
		group->is_heard = false;
	FOR_EACH (group, inquiry->groups) {
		if (!(group->sites & SITE_GROW))
			continue;
		struct search search = {.inquiry = inquiry, .group = group};
		group->is_heard = true;
		if (has_any(group, script_is_unexplained))
			search_for(search, plain, true);
		/* Other freedoms are then tried on top of the compiler's own refusals. */
		group->world = has_any(group, compiler_is_unexplained) ? search_for(search, plain, false)
		                                                       : (struct world){0};
		group->is_heard = false;
	}
}
