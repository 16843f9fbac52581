/* A hunt may fail far more programs than it could reduce. This picks the ones to spend time on. */
#include "findings/failure-group/likeness.h"

#include "lib/base/map.h"

/* For each lane and turn. A case is familiar if it has all that some finding needs. */
enum { MOST_CHOSEN = 8, MOST_FAMILIAR = 4 };
enum { FEW_ENOUGH_TO_FINISH = 12 };

struct candidate {
	const struct failure *failure;
	size_t resemblances, place;
};

static size_t count_resemblances(const struct triage_case *each, case_list reduced)
{
	size_t count = 0;
	FOR_EACH (found, reduced)
		count += same_lane_and_symptom(first_failure(each), shown_failure(*found)) &&
		         resembles(&(*found)->reduced, &each->excerpt);
	return count;
}

static int least_familiar_first(const void *a, const void *b)
{
	const struct candidate *one = a, *other = b;
	if (one->resemblances != other->resemblances)
		return one->resemblances < other->resemblances ? -1 : 1;
	return one->place < other->place ? -1 : 1;
}

static size_t *count_for(struct map *counts, const char *name)
{
	if (!map_get(counts, name))
		map_set(counts, name, allocate(1, sizeof(size_t)));
	return map_get(counts, name);
}

/* Failures of one program mostly have one cause, and so do crashes with the same words. */
static bool is_first_of_its_source(struct map *sources, const struct failure *failure)
{
	char *source = format("%s %s", failure->lane,
	                      is_crash_with_words(failure) ? failure->message : failure->module_key);
	bool is_first = map_add(sources, source);
	free(source);
	return is_first;
}

void print_choice(const struct triage *triage, bool may_stop)
{
	case_list reduced = {0};
	uint32_t last_turn = 0;
	FOR_EACH (each, triage->cases) {
		last_turn = (*each)->turn;
		if ((*each)->state == REDUCED)
			APPEND(reduced, *each);
	}
	LIST(struct candidate) ranked = {0};
	FOR_EACH (each, triage->cases)
		if ((*each)->state == PASSED_OVER)
			APPEND(ranked,
			       (struct candidate){first_failure(*each), count_resemblances(*each, reduced),
			                          (size_t)(each - triage->cases.at)});
	if (may_stop && ranked.count > FEW_ENOUGH_TO_FINISH)
		return;
	SORT(ranked, least_familiar_first);

	struct map sources = {0}, counts = {0};
	FOR_EACH (candidate, ranked) {
		size_t *chosen = count_for(&counts, candidate->failure->lane);
		if (*chosen < (candidate->resemblances ? MOST_FAMILIAR : MOST_CHOSEN) &&
		    is_first_of_its_source(&sources, candidate->failure)) {
			++*chosen;
			printf("%s\t%" PRIu32 "\n", candidate->failure->case_name, last_turn + 1);
		}
	}
}
