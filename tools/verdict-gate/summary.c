/* Writes report.json, from which the other reports are shaped. Its strings are escaped as records
 * are. */
#include "verdict-gate/cause.h"
#include "verdict-gate/gate.h"

#include <jansson.h>

enum { PLACES_OF_A_NOTICE = 20 };

static const char *const headings[][2] = {
    [NEW_FAILURE] = {"new-failure", "New failures"},
    [WRONG_EXPECTATION] = {"wrong-expectation",
                           "Wrong expectations: the oracle contradicts the script"},
    [NEWLY_ACCEPTED] = {"accepted-invalid", "Invalid modules accepted"},
    [LOST_COVERAGE] = {"lost-coverage", "Lost coverage"},
    [NEW_DECLINE] = {"new-decline", "Passed before, and now declined"},
    [UNLISTED_DECLINE] = {"unlisted-decline", "Declined, and not in the baseline"},
    [NOW_PASSES] = {"now-passes", "Listed, and now passing"},
    [NOW_OTHERWISE] = {"now-otherwise", "Listed, and now ending in another way"},
};

struct tally {
	json_int_t assertions[VERDICTS], directives[VERDICTS], executed, kinds[VERDICT_KINDS];
};

/* Rows with one cause, in the order in which causes were met. */
struct groups {
	json_t *list;
	struct map by_name;
};

static void count_row(struct tally *tally, const struct row *row)
{
	tally->directives[verdict_of(row->kind)]++;
	tally->assertions[verdict_of(row->kind)] += is_assertion(row);
	tally->kinds[row->kind] += is_assertion(row);
	tally->executed += is_assertion(row) && has_run(row);
}

static json_t *by_verdict(const json_int_t *counts)
{
	json_t *object = json_object();
	for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
		json_object_set_new(object, verdict_names[verdict], json_integer(counts[verdict]));
	return object;
}

static json_t *describe_tally(const struct tally *tally)
{
	return json_pack("{sI sI sI so so}", "executed", tally->executed, "rejected_invalid",
	                 tally->kinds[REJECTED_INVALID], "accepted_invalid",
	                 tally->kinds[ACCEPTED_INVALID], "totals", by_verdict(tally->assertions),
	                 "directives", by_verdict(tally->directives));
}

static void add_to(json_t *object, const char *name, json_int_t amount)
{
	json_t *number = json_object_get(object, name);
	json_integer_set(number, json_integer_value(number) + amount);
}

static void add_to_group(struct groups *groups, const char *kind, struct change change,
                         size_t most_places)
{
	const struct row *row = change.row;
	char *cause = cause_of(row, change.path),
	     *name = format("%s %s %s", change.lane->name, kind, cause);
	json_t *group = map_get(&groups->by_name, name);
	if (!group) {
		group =
		    json_pack("{ss ss ss sb si si s[]}", "kind", kind, "lane", change.lane->name, "cause",
		              cause, "red", change.is_red, "directives", 0, "assertions", 0, "places");
		map_set(&groups->by_name, name, group);
		json_array_append_new(groups->list, group);
	}
	add_to(group, "directives", 1);
	add_to(group, "assertions", row && is_assertion(row));
	json_t *places = json_object_get(group, "places");
	if (json_array_size(places) < (row ? most_places : 1))
		json_array_append_new(
		    places, json_pack("{ss sI ss ss}", "path", change.path, "line",
		                      (json_int_t)(row ? row->line : 0), "verdict",
		                      row ? verdict_names[verdict_of(row->kind)] : "gone", "detail",
		                      row ? row->detail : "listed directives are no longer there"));
	free(cause);
	free(name);
}

static json_t *describe_headings(void)
{
	json_t *list = json_array();
	for (size_t i = 0; i < COUNT(headings); i++)
		json_array_append_new(list, json_pack("[ss]", headings[i][0], headings[i][1]));
	return list;
}

static json_t *describe_changes(const struct gate *gate)
{
	struct groups groups = {json_array(), {0}};
	FOR_EACH (change, gate->changes)
		add_to_group(&groups, headings[change->kind][0], *change,
		             change->is_red ? SIZE_MAX : PLACES_OF_A_NOTICE);
	return groups.list;
}

static bool has_changed(const struct baseline *baseline, const struct tool *tool)
{
	FOR_EACH (listed, baseline->tools)
		if (same(listed->name, tool->name) && after(tool->digest, listed->digest))
			return false;
	return baseline->exists;
}

static json_t *describe_lane(const struct gate *gate, size_t index, const struct tally *tally)
{
	const struct lane *lane = &gate->run.lanes.at[index];
	json_t *tools = json_array(), *baselines = json_array();
	FOR_EACH (tool, lane->tools) {
		bool is_changed = false;
		FOR_EACH (baseline, gate->baselines[index])
			is_changed |= has_changed(*baseline, tool);
		json_array_append_new(tools, json_pack("{ss ss ss sb}", "name", tool->name, "version",
		                                       tool->version, "digest", tool->digest, "changed",
		                                       is_changed));
	}
	FOR_EACH (baseline, gate->baselines[index])
		json_array_append_new(baselines,
		                      json_pack("{ss sb}", "name", strrchr((*baseline)->path, '/') + 1,
		                                "exists", (*baseline)->exists));
	json_t *object = json_pack("{ss ss ss sb so so}", "name", lane->name, "how", lane->how, "note",
	                           lane->note, "control_detected", control_detected(&gate->run, lane),
	                           "tools", tools, "baselines", baselines);
	json_object_update_new(object, describe_tally(tally));
	return object;
}

struct survey {
	struct tally total, *lanes;
	struct groups causes;
};

static json_t *describe_script(const struct run *run, const struct script *script,
                               struct survey *survey)
{
	json_t *cells = json_array();
	for (size_t lane = 0; lane < run->lanes.count; lane++) {
		struct tally cell = {0};
		FOR_EACH (row, script->gradings[lane].rows) {
			count_row(&cell, row);
			count_row(&survey->lanes[lane], row);
			count_row(&survey->total, row);
			if (verdict_of(row->kind) != PASS)
				add_to_group(
				    &survey->causes, kind_names[row->kind],
				    (struct change){.lane = &run->lanes.at[lane], .path = script->path, .row = row},
				    1);
		}
		json_array_append_new(cells, by_verdict(cell.directives));
	}
	return json_pack("{ss ss ss so}", "path", script->path, "identity", script->identity, "file",
	                 script->file, "directives", cells);
}

void write_summary(const struct gate *gate, FILE *out)
{
	const struct run *run = &gate->run;
	struct survey survey = {.lanes = allocate(run->lanes.count, sizeof(struct tally)),
	                        .causes.list = json_array()};
	json_t *scripts = json_array(), *lanes = json_array(), *problems = json_array();
	FOR_EACH (script, run->scripts)
		if ((*script)->is_in_run)
			json_array_append_new(scripts, describe_script(run, *script, &survey));
	for (size_t lane = 0; lane < run->lanes.count; lane++)
		json_array_append_new(lanes, describe_lane(gate, lane, &survey.lanes[lane]));
	FOR_EACH (problem, run->problems)
		json_array_append_new(problems, json_string(*problem));

	json_t *report = json_pack("{si}", "exit", gate_status(gate));
	json_object_update_new(report, describe_tally(&survey.total));
	json_t *rest = json_pack(
	    "{ss sb so so so so so so}", "gate", gate->gates_coverage ? "coverage" : "failures",
	    "is_one_shard", run->shards_read < run->shard_count, "problems", problems, "lanes", lanes,
	    "headings", describe_headings(), "changes", describe_changes(gate), "causes",
	    survey.causes.list, "scripts", scripts);
	if (json_object_update_new(report, rest) || json_dumpf(report, out, JSON_INDENT(1)))
		die("cannot write the report");
	fputc('\n', out);
}
