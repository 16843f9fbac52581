/* Finds the listed failure that makes a case known. */
#include "findings/failure-group/likeness.h"

/* A finding may need earlier actions that an excerpt leaves out. No finding is longer than this. */
enum { MOST_DIRECTIVES_IN_A_FINDING = 32, LARGEST_FINDING = 200 };

/* To steer away from more would leave nothing to generate. */
enum { MOST_SHORT_IN_A_LANE = 40 };

static bool is_worth_adding(case_list chosen, const struct triage_case *listed)
{
	size_t in_lane = 0;
	FOR_EACH (each, chosen) {
		if (is_same_bug(&(*each)->excerpt, &listed->excerpt))
			return false;
		in_lane += same(first_failure(*each)->lane, first_failure(listed)->lane);
	}
	return in_lane < MOST_SHORT_IN_A_LANE;
}

void choose_short(struct triage *triage)
{
	FOR_EACH (each, triage->listed)
		if ((*each)->state == WAITING &&
		    first_failure(*each)->number <= MOST_DIRECTIVES_IN_A_FINDING &&
		    (*each)->excerpt.shape.size <= LARGEST_FINDING &&
		    is_worth_adding(triage->short_listed, *each))
			APPEND(triage->short_listed, *each);
	probe_cases(triage, triage->short_listed);
}

/* Nothing says which parts an unreduced script needs, so only the same code will do. */
static bool has_same_code(const struct triage *triage, const struct triage_case *each,
                          const struct triage_case *listed)
{
	struct shape own = shape_of_case(triage, each, false),
	             other = shape_of_case(triage, listed, false);
	bool is_same = same_shape(&own, &other) && own.size == other.size;
	shape_free(&own);
	shape_free(&other);
	return is_same;
}

/*
 * A hunt takes a listed script as it stands: to reduce it with today's compiler could slip to a new
 * bug, which it would then excuse.
 */
static bool matches(const struct triage *triage, const struct triage_case *each,
                    struct triage_case *listed)
{
	const struct failure *own =
	                         each->state == REDUCED ? each->reduced.failure : first_failure(each),
	                     *other = first_failure(listed);
	if (!same_lane_and_symptom(own, other) || own->blame != other->blame || other->is_intermittent)
		return false;
	if (is_crash_with_words(own))
		return true;
	if (each->state != REDUCED)
		return has_same_code(triage, each, listed);

	struct shape shape = listed->excerpt.shape;
	if (!need_the_same(&each->reduced.shape, &shape) &&
	    other->number <= MOST_DIRECTIVES_IN_A_FINDING)
		shape = shape_of_case(triage, listed, true);
	if (!need_the_same(&each->reduced.shape, &shape))
		return false;
	probe_cases(triage, (case_list){&listed, 1, 1});
	return is_same_bug(&each->reduced, &(struct evidence){other, shape, listed->excerpt.cure});
}

static void match_in_hunt(const struct triage *triage)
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

/* In a triage, the listed failures are among the cases. */
static void match_in_triage(const struct triage *triage)
{
	FOR_EACH (listed, triage->cases) {
		const struct triage_case *model =
		    *first_failure(*listed)->listed_path ? reduced_for(*listed) : NULL;
		FOR_EACH (each, triage->done)
			if (model && !(*each)->listed && (*each)->state == REDUCED &&
			    is_same_bug(&(*each)->reduced, &model->reduced))
				(*each)->listed = first_failure(*listed);
	}
}

void match_listed(struct triage *triage)
{
	(triage->is_hunt ? match_in_hunt : match_in_triage)(triage);
}
