#include "verdict-gate/gate.h"

/* The table of docs/baselines.md. Either may be NULL. */
enum change_kind change_of(const struct row *row, const struct entry *entry)
{
	enum state now = row ? state_of(row) : UNLISTED, before = entry ? entry->state : UNLISTED;
	if (now == FAILS && before == FAILS)
		return same(row->reason, entry->reason) ? NO_CHANGE : NOW_OTHERWISE;
	if (now == FAILS && row->kind == ACCEPTED_INVALID)
		return NEWLY_ACCEPTED;
	if (now == FAILS)
		return after(row->detail, "wrong-expectation") ? WRONG_EXPECTATION : NEW_FAILURE;
	if (now == before || before == WAS_LOST)
		return NO_CHANGE;
	if (before == PASSES)
		return now == IS_DECLINED ? NEW_DECLINE : LOST_COVERAGE;
	if (before == UNLISTED)
		return now == PASSES ? NO_CHANGE : UNLISTED_DECLINE;
	if (now == UNLISTED)
		return before == FAILS ? NOW_OTHERWISE : NO_CHANGE;
	return now == PASSES ? NOW_PASSES : NOW_OTHERWISE;
}

bool is_red(const struct gate *gate, enum change_kind kind)
{
	return kind <= (gate->gates_coverage ? UNLISTED_DECLINE : LOST_COVERAGE);
}

static void note_change(struct gate *gate, const struct comparison *comparison, const char *path,
                        const struct row *row, const struct entry *entry)
{
	enum change_kind kind = change_of(row, entry);
	bool exists = comparison->baseline->exists;
	if (kind != NO_CHANGE && (exists || is_red(gate, kind)))
		APPEND(gate->changes,
		       (struct change){kind, comparison->lane, path, row, is_red(gate, kind), exists});
}

static void compare(struct gate *gate, struct comparison comparison, const char *path)
{
	match_rows(&comparison);
	for (size_t i = 0; i < comparison.grading.rows.count; i++)
		note_change(gate, &comparison, path, &comparison.grading.rows.at[i], comparison.matches[i]);
	FOR_EACH (entry, comparison.listing->entries)
		if (!entry->is_matched)
			note_change(gate, &comparison, path, NULL, entry);
	APPEND(gate->comparisons, comparison);
}

static struct baseline *baseline_of(struct gate *gate, size_t lane, const char *family)
{
	FOR_EACH (baseline, gate->baselines[lane])
		if (same((*baseline)->family, family))
			return *baseline;
	struct baseline *baseline =
	    baseline_read(format("%s/%s.%s.tsv", gate->folder, family, gate->run.lanes.at[lane].name));
	baseline->family = family;
	APPEND(gate->baselines[lane], baseline);
	return baseline;
}

static bool is_in_scope(const struct scope *scope, const char *identity)
{
	const char *rest = *scope->folder ? after(identity, scope->folder) : identity;
	if (!rest || (*scope->folder && *rest++ != '/') || after(rest, "../"))
		return false;
	return scope->is_recursive || !strchr(rest, '/');
}

static void compare_lane(struct gate *gate, size_t index)
{
	const struct lane *lane = &gate->run.lanes.at[index];
	struct map seen = {0};
	FOR_EACH (each, gate->run.scripts) {
		const struct script *script = *each;
		struct baseline *baseline = baseline_of(gate, index, script->family);
		map_add(&seen, format("%s %s", script->family, script->identity));
		if (script->is_in_run && !script->syntax_error)
			compare(gate,
			        (struct comparison){lane, baseline,
			                            baseline_listing(baseline, script->identity),
			                            script->gradings[index], NULL},
			        script->path);
	}
	/* A script that a named folder no longer holds is gone. The rest are none of this run's
	 * business. */
	FOR_EACH (scope, gate->run.scopes) {
		struct baseline *baseline = baseline_of(gate, index, scope->family);
		FOR_EACH (listing, baseline->listings)
			if (is_in_scope(scope, (*listing)->identity) &&
			    map_add(&seen, format("%s %s", scope->family, (*listing)->identity)))
				compare(gate, (struct comparison){lane, baseline, *listing, {0}, NULL},
				        (*listing)->identity);
	}
}

void gate_compare(struct gate *gate)
{
	gate->baselines = allocate(gate->run.lanes.count, sizeof *gate->baselines);
	for (size_t lane = 0; lane < gate->run.lanes.count; lane++)
		compare_lane(gate, lane);
}

int gate_status(const struct gate *gate)
{
	bool holds = true;
	FOR_EACH (lane, gate->run.lanes)
		holds &= control_detected(&gate->run, lane);
	FOR_EACH (change, gate->changes)
		holds &= !change->is_red;
	return gate->run.problems.count ? EXIT_TROUBLE : holds ? 0 : EXIT_DIFFERENT;
}
