/* A hunt may fail far more programs than it could reduce. This picks the ones to spend time on. */
#include "findings/failure-group/case.h"

#include "lib/base/map.h"

/* For each lane and turn. A case is familiar if it has all that some finding needs. */
enum { MOST_CHOSEN = 8, MOST_FAMILIAR = 4 };

struct candidate {
	const struct triage_case *each;
	size_t resemblances, place;
};

static size_t count_resemblances(const struct triage_case *each, case_list cases)
{
	const struct failure *own = first_failure(each);
	size_t count = 0;
	FOR_EACH (found, cases) {
		const struct failure *other = first_failure(*found);
		if ((*found)->state == REDUCED && same(own->lane, other->lane))
			count += *own->crash || *other->crash ? same(own->crash, other->crash)
			                                      : resembles(&(*found)->reduced, &each->excerpt);
	}
	return count;
}

static int by_promise(const void *a, const void *b)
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

void print_choice(case_list cases, case_list candidates)
{
	struct map taken = {0}, counts = {0};
	uint32_t turn = 0;
	FOR_EACH (each, cases) {
		map_add(&taken, first_failure(*each)->case_name);
		turn = first_failure(*each)->turn;
	}
	LIST(struct candidate) ranked = {0};
	for (size_t i = 0; i < candidates.count; i++)
		if (!map_get(&taken, first_failure(candidates.at[i])->case_name))
			APPEND(ranked, (struct candidate){candidates.at[i],
			                                  count_resemblances(candidates.at[i], cases), i});
	SORT(ranked, by_promise);
	FOR_EACH (candidate, ranked) {
		struct failure failure = *first_failure(candidate->each);
		size_t *chosen = count_for(&counts, failure.lane);
		bool is_repeat = *failure.crash && !map_add(&taken, failure.crash);
		if (is_repeat || *chosen >= (candidate->resemblances ? MOST_FAMILIAR : MOST_CHOSEN))
			continue;
		++*chosen;
		failure.turn = turn + 1;
		failure_write(stdout, &failure);
	}
}
