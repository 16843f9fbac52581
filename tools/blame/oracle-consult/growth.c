/*
 * Searches for the grows that were refused. The choices must fit the steps in their order, so a
 * grow that was seen to succeed explains nothing by being refused.
 */
#include "blame/oracle-consult/consultation.h"

struct candidate {
	struct probes choices;
	struct result *answers;
};

struct search {
	struct consultation *consultation;
	struct group *group;
	bool (*fits)(const struct consultation *, const struct checked_step *, struct result);
	LIST(struct result *) runs;
	bool has_hung; /* code may wait for a grow without end, and each such run is slow */
};

static struct candidate try_choices(struct search *search, struct probes choices)
{
	search->group->choices = choices;
	struct candidate candidate = {choices, rerun_with_choices(search->consultation)};
	APPEND(search->runs, candidate.answers);
	FOR_EACH (checked, search->group->steps)
		search->has_hung |= candidate.answers[(*checked)->step->number].outcome == OUTCOME_HANG;
	return candidate;
}

static bool fits(const struct search *search, const struct checked_step *checked,
                 struct candidate in)
{
	return search->fits(search->consultation, checked, in.answers[checked->step->number]);
}

/* The first step that only one of them fits decides. A step that neither fits has another cause. */
static struct candidate better(const struct search *search, struct candidate first,
                               struct candidate second)
{
	FOR_EACH (checked, search->group->steps)
		if (fits(search, *checked, first) != fits(search, *checked, second))
			return fits(search, *checked, first) ? first : second;
	return first;
}

static bool fits_all(const struct search *search, struct candidate candidate)
{
	FOR_EACH (checked, search->group->steps)
		if ((*checked)->is_disputed && !fits(search, *checked, candidate))
			return false;
	return true;
}

static bool are_alike(const struct search *search, struct candidate a, struct candidate b)
{
	FOR_EACH (checked, search->group->steps)
		if (!same_answer(a.answers[(*checked)->step->number], b.answers[(*checked)->step->number]))
			return false;
	return true;
}

static struct probes refusing(struct probes choices, uint64_t grows)
{
	choices.refused_grows |= grows;
	return choices;
}

/* Among many grows of tables, the search could not find such refusals one by one. */
static struct candidate refuse_only_memories(struct search *search, struct candidate all)
{
	struct probes choices = all.choices;
	choices.grants_tables = true;
	return fits_all(search, all) || search->has_hung ? all : try_choices(search, choices);
}

static struct candidate search_from(struct search *search, struct candidate plain)
{
	struct candidate rest = try_choices(search, refusing(plain.choices, UINT64_MAX));
	bool explains_all =
	    fits_all(search, rest) && better(search, plain, rest).answers == rest.answers;
	if (explains_all || are_alike(search, rest, plain) || search->has_hung)
		return better(search, plain, rest);
	struct probes sparing = rest.choices;
	sparing.grants_zero = true;
	rest = better(search, try_choices(search, sparing), rest);
	plain.choices.grants_zero = rest.choices.grants_zero;
	struct candidate of_memories = refuse_only_memories(search, rest);

	/* `settled` has decided the grows before the nth, and grants the others. `rest` refuses them.
	 */
	struct candidate settled = plain,
	                 best = better(search, better(search, plain, rest), of_memories);
	for (uint32_t n = 0; n + 1 < COUNTED_GROWS && !search->has_hung && !fits_all(search, best) &&
	                     !are_alike(search, rest, settled);
	     n++) {
		settled = better(search, settled,
		                 try_choices(search, refusing(settled.choices, UINT64_C(1) << n)));
		rest = try_choices(search, refusing(settled.choices, UINT64_MAX << (n + 1)));
		best = better(search, better(search, best, settled), rest);
	}
	return best;
}

static bool compiler_is_unexplained(const struct checked_step *checked)
{
	return checked->is_disputed && checked->step->reads_state && !checked->of_compiler.is_allowed &&
	       !checked->has_crashed;
}

static bool script_is_unexplained(const struct checked_step *checked)
{
	return checked->is_disputed && checked->step->reads_state && checked->script_applies &&
	       !checked->of_script.is_allowed;
}

static bool has_any(const struct group *group, bool (*test)(const struct checked_step *))
{
	FOR_EACH (checked, group->steps)
		if (test(*checked))
			return true;
	return false;
}

static struct probes search_for(struct search search, struct result *plain, bool is_for_script)
{
	search.fits = is_for_script ? agrees_with_script : agrees_with_compiler;
	struct candidate best = search_from(&search, (struct candidate){{0}, plain});
	if (is_for_script)
		allow_for_script(search.consultation, search.group, best.answers, FREEDOM_GROWTH);
	else
		allow_for_compiler(search.consultation, search.group, best.answers, FREEDOM_GROWTH);
	FOR_EACH (run, search.runs)
		free(*run);
	free(search.runs.at);
	return best.choices;
}

void try_refusing_growth(struct consultation *consultation, struct result *plain)
{
	FOR_EACH (group, consultation->groups)
		group->in_next_run = false;
	FOR_EACH (group, consultation->groups) {
		if (!(group->effects & GROWS))
			continue;
		struct search search = {.consultation = consultation, .group = group};
		group->in_next_run = true;
		if (has_any(group, script_is_unexplained))
			search_for(search, plain, true);
		/* Other freedoms are then tried on top of the compiler's own refusals. */
		group->choices = has_any(group, compiler_is_unexplained) ? search_for(search, plain, false)
		                                                         : (struct probes){0};
		group->in_next_run = false;
	}
}
