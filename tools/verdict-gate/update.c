/* Rewrites the part of each baseline that the run has judged. */
#include "verdict-gate/gate.h"

/* A module of which nothing but declines is known gets one line. */
static struct map modules_with_more(const struct grading *grading)
{
	struct map first_states = {0}, mixed = {0};
	map_add(&mixed, "-");
	FOR_EACH (row, grading->rows) {
		enum state state = state_of(row);
		const struct row *first = map_get(&first_states, row->module);
		if (state != UNLISTED && !first)
			map_set(&first_states, row->module, first = row);
		if (state != UNLISTED && (state <= FAILS || state != state_of(first)))
			map_add(&mixed, row->module);
	}
	map_free(&first_states);
	return mixed;
}

static struct entry entry_for(const struct row *row, const char *why)
{
	struct entry entry = {row->module, row->key, state_of(row), "", row->reason, why, false, NULL};
	if (entry.state == FAILS)
		entry.what = *row->export ? format("%s \"%s\"", row->keyword, row->export) : row->keyword;
	return entry;
}

static void update_listing(const struct gate *gate, const struct comparison *comparison,
                           const char *accept)
{
	struct listing fresh = {comparison->listing->identity, {0}};
	struct map mixed = modules_with_more(&comparison->grading), written_whole = {0};
	uint32_t lost = 0;
	for (size_t i = 0; i < comparison->grading.rows.count; i++) {
		const struct row *row = &comparison->grading.rows.at[i];
		const struct entry *before = comparison->matches[i];
		enum change_kind change = change_of(row, before);
		bool keeps_reason = before && before->state == state_of(row);
		struct entry entry = entry_for(row, is_red(gate, change) ? accept
		                                    : keeps_reason       ? before->why
		                                                         : "");
		bool is_whole = !map_get(&mixed, row->module);
		entry.key = is_whole ? WHOLE_MODULE : entry.key;
		if (entry.state == UNLISTED)
			lost += change == LOST_COVERAGE;
		else if (!is_whole || map_add(&written_whole, row->module))
			APPEND(fresh.entries, entry);
	}
	FOR_EACH (entry, comparison->listing->entries) {
		lost += !entry->is_matched && entry->state == PASSES;
		if (entry->state == WAS_LOST)
			APPEND(fresh.entries, *entry);
	}
	/* What is no longer listed leaves a line behind, so that its reason survives too. */
	if (lost)
		APPEND(fresh.entries, (struct entry){"-", "-", WAS_LOST, format("%" PRIu32 " passes", lost),
		                                     "", accept, false, NULL});
	*comparison->listing = fresh;
}

int update_baselines(struct gate *gate, const char *accept)
{
	if (gate->run.problems.count)
		return EXIT_TROUBLE;
	FOR_EACH (lane, gate->run.lanes)
		if (!control_detected(&gate->run, lane))
			return EXIT_DIFFERENT;
	FOR_EACH (change, gate->changes)
		if (change->is_red && change->has_baseline && !*accept)
			return EXIT_DIFFERENT;

	FOR_EACH (comparison, gate->comparisons)
		update_listing(gate, comparison, accept);
	for (size_t lane = 0; lane < gate->run.lanes.count; lane++)
		FOR_EACH (baseline, gate->baselines[lane])
			baseline_write(*baseline, &gate->run.lanes.at[lane]);
	return 0;
}
