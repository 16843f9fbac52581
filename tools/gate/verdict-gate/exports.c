#include "gate/verdict-gate/match.h"

static int badness(const struct verdict_record *row)
{
	static const int of_state[STATES] = {
	    [PASSES] = 1,         [IS_DECLINED] = 2,      [IS_IN_DOUBT] = 3,
	    [IS_UNSUPPORTED] = 4, [CRASHES_COMPILER] = 5, [FAILS] = 6};
	return of_state[state_of(row)] + (row->blame == BLAME_MISCOMPILE) + 2 * is_wild(row->symptom);
}

struct pairs match_exports(const struct grading *grading, const struct listing *listing)
{
	struct map entries = {0}, worst = {0};
	FOR_EACH (entry, listing->entries)
		map_set(&entries, entry->key, entry);
	FOR_EACH (row, grading->rows) {
		const struct verdict_record *other = map_get(&worst, row->shape);
		if (!other || badness(row) > badness(other))
			map_set(&worst, row->shape, row);
	}
	struct pairs pairs = {0};
	FOR_EACH (row, grading->rows)
		APPEND(pairs.all, (struct pair){row, map_get(&entries, row->shape),
		                                .is_minor = row != map_get(&worst, row->shape)});
	FOR_EACH (entry, listing->entries)
		if (!map_get(&worst, entry->key))
			APPEND(pairs.all, (struct pair){.entry = entry});
	map_free(&entries);
	map_free(&worst);
	return pairs;
}
