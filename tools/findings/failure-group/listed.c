/*
 * Finds the listed failure that makes a case known. A listed script is taken as it stands: to
 * reduce it with today's compiler could slip to a new bug, which it would then excuse.
 */
#include "findings/failure-group/likeness.h"

/* A finding may need earlier actions that an excerpt leaves out. No finding is longer than this. */
enum { MOST_DIRECTIVES_IN_A_FINDING = 32 };

static bool matches(struct triage *triage, struct triage_case *each,
                    const struct triage_case *listed)
{
	const struct failure *own = shown_failure(each), *other = first_failure(listed);
	if (!same_lane_and_symptom(own, other) || own->blame != other->blame || other->is_intermittent)
		return false;
	if (is_crash_with_words(own))
		return true;

	struct shape shape;
	bool is_cut = read_excerpt(triage, listed, false, &shape);
	/* Nothing says which parts an unreduced script needs, so only the same code will do. */
	if (each->state != REDUCED)
		return read_excerpt(triage, each, false, &each->excerpt) && is_cut &&
		       same_shape(&each->excerpt, &shape) && each->excerpt.size == shape.size;
	if (is_cut && is_same_bug(own, &each->reduced, other, &shape))
		return true;
	return other->number <= MOST_DIRECTIVES_IN_A_FINDING &&
	       read_excerpt(triage, listed, true, &shape) &&
	       is_same_bug(own, &each->reduced, other, &shape);
}

void match_listed(struct triage *triage)
{
	FOR_EACH (item, triage->cases) {
		struct triage_case *each = *item;
		const struct failure *own = first_failure(each);
		if (each->state != REDUCED && (own->blame != BLAME_UNCONFIRMED || own->is_intermittent))
			continue;
		FOR_EACH (listed, triage->listed)
			if (!each->listed && matches(triage, each, *listed))
				each->listed = first_failure(*listed);
	}
}
