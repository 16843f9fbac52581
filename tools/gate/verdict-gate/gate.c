#include "gate/verdict-gate/gate.h"

bool is_red(const struct gate *gate, enum change change)
{
	enum severity severity = meanings[change].severity;
	return severity == RED || (severity == RED_WITH_COVERAGE && gate->gates_coverage);
}

static bool needs_baseline(const struct gate *gate, enum change change)
{
	enum severity severity = meanings[change].severity;
	return severity == NOTICE_WITH_BASELINE ||
	       (severity == RED_WITH_COVERAGE && !gate->gates_coverage);
}

static void compare(const struct gate *gate, struct gated_lane *gated, struct comparison comparison,
                    struct grading *grading)
{
	/* Format 1 had no way to list what never ran. */
	struct demands demands = {.all_runs = comparison.baseline == gated->baselines[LOCAL] &&
	                                      !comparison.listing->is_format_1,
	                          .all_compiles = compares_a_program(&comparison)};
	if (compares_a_program(&comparison))
		key_by_call(comparison.script, grading);
	comparison.pairs = compares_a_program(&comparison)
	                       ? match_calls(comparison.script, grading, comparison.listing)
	                       : match_rows(grading, comparison.listing);
	comparison.changes = allocate(comparison.pairs.all.count, sizeof *comparison.changes);
	for (size_t i = 0; i < comparison.pairs.all.count; i++) {
		enum change change = change_of(&comparison.pairs.all.at[i], demands);
		if (comparison.baseline->exists || !needs_baseline(gate, change))
			comparison.changes[i] = change;
	}
	comparison.reach = comparison.script && comparison.script->module ? grading->reach : NULL;
	if (comparison.reach)
		comparison.of_reach =
		    change_of_reach(gate, &comparison, (size_t)(gated->lane - gate->run.lanes.at));
	APPEND(gated->comparisons, comparison);
}

static struct baseline *baseline_of(const struct gate *gate, struct gated_lane *gated,
                                    enum family family)
{
	if (!gated->baselines[family])
		gated->baselines[family] = baseline_read(
		    format("%s/%s.%s.tsv", gate->folder, family_names[family], gated->lane->name));
	return gated->baselines[family];
}

/* Where the user would look for the script, or NULL if the scope's folder could not hold it. */
static const char *path_in_scope(const struct scope_record *scope, const char *identity)
{
	const char *rest = *scope->identity ? after(identity, scope->identity) : identity;
	if (!rest || (*scope->identity && *rest++ != '/') || after(rest, "../") ||
	    (!scope->is_recursive && strchr(rest, '/')))
		return NULL;
	return format("%s%s%s", scope->path, *scope->path ? "/" : "", rest);
}

static void compare_lane(const struct gate *gate, struct gated_lane *gated)
{
	struct map seen[FAMILIES] = {0};
	FOR_EACH (each, gate->run.scripts) {
		const struct script *script = *each;
		struct baseline *baseline = baseline_of(gate, gated, script->is.family);
		map_add(&seen[script->is.family], script->is.identity);
		if (script->is.is_in_shard && !script->syntax_error)
			compare(gate, gated,
			        (struct comparison){script, script->is.path, baseline,
			                            .listing = baseline_listing(baseline, script->is.identity)},
			        &script->gradings[gated->lane - gate->run.lanes.at]);
	}
	/* A script that a named folder no longer holds is gone. The rest are none of this run's
	 * business. */
	FOR_EACH (scope, gate->run.scopes) {
		struct baseline *baseline = baseline_of(gate, gated, scope->family);
		FOR_EACH (listing, baseline->listings) {
			const char *path = path_in_scope(scope, (*listing)->identity);
			if (path && map_add(&seen[scope->family], (*listing)->identity))
				compare(gate, gated, (struct comparison){NULL, path, baseline, .listing = *listing},
				        &(struct grading){0});
		}
	}
}

static void find_collapse(struct gated_lane *gated)
{
	size_t listed_passes = 0, declined = 0;
	FOR_EACH (comparison, gated->comparisons)
		for (size_t i = 0; comparison->script && i < comparison->pairs.all.count; i++) {
			listed_passes += state_before(&comparison->pairs.all.at[i]) == PASSES;
			declined += comparison->changes[i] == NEW_DECLINE;
		}
	if (!is_collapse(declined, listed_passes))
		return;
	FOR_EACH (comparison, gated->comparisons)
		for (size_t i = 0; i < comparison->pairs.all.count; i++)
			if (comparison->changes[i] == NEW_DECLINE)
				comparison->changes[i] = COLLAPSE;
}

void gate_compare(struct gate *gate)
{
	gate->modules = gather_modules(&gate->run);
	FOR_EACH (lane, gate->run.lanes) {
		struct gated_lane gated = {.lane = lane};
		compare_lane(gate, &gated);
		if (!is_one_shard(&gate->run))
			find_collapse(&gated);
		APPEND(gate->lanes, gated);
	}
}

int gate_status(const struct gate *gate)
{
	bool holds = true, has_idle_lane = false, proves_a_fault = false;
	FOR_EACH (gated, gate->lanes) {
		holds &= control_detected(&gate->run, gated->lane);
		has_idle_lane |= gated->lane->idleness != NULL;
		FOR_EACH (comparison, gated->comparisons)
			holds &= !is_red(gate, comparison->of_reach.change);
		FOR_EACH (comparison, gated->comparisons)
			for (size_t i = 0; i < comparison->pairs.all.count; i++) {
				enum state now = state_now(&comparison->pairs.all.at[i]);
				bool is_new = is_red(gate, comparison->changes[i]);
				holds &= !is_new;
				proves_a_fault |= comparison->changes[i] == MODULE_DECLINED ||
				                  (is_new && (now == FAILS || now == CRASHES_COMPILER));
			}
	}
	if (gate->run.problems.count || (has_idle_lane && !proves_a_fault))
		return EXIT_TROUBLE;
	return holds ? 0 : EXIT_DIFFERENT;
}
