#include "gate/verdict-gate/summary.h"

#include "gate/verdict-gate/coverage.h"
#include "gate/verdict-gate/groups.h"

enum { PLACES_OF_A_NOTICE = 20 };

struct tally {
	json_int_t assertions[VERDICTS], directives[VERDICTS], blames[BLAMES];
	json_int_t executed, rejected_invalid, accepted_invalid, refused_links, looks;
};

struct survey {
	const struct gate *gate;
	struct groups changes, causes;
	struct tally total;
	FILE *standings;
};

static void count_row(struct tally *tally, const struct verdict_record *row)
{
	tally->directives[verdict_of(row->kind)]++;
	tally->looks += row->is_look && !is_assertion(row) && verdict_of(row->kind) == PASS;
	if (!is_assertion(row))
		return;
	tally->assertions[verdict_of(row->kind)]++;
	tally->blames[row->blame]++;
	tally->executed += has_run(row);
	tally->rejected_invalid += row->kind == REJECTED_INVALID;
	tally->accepted_invalid += row->kind == ACCEPTED_INVALID;
	tally->refused_links += row->kind == NOTHING_TO_RUN;
}

static json_t *describe_tally(const struct tally *tally)
{
	return json_pack("{sI sI sI sI sI so so so}", "executed", tally->executed, "looks",
	                 tally->looks, "refused_links", tally->refused_links, "rejected_invalid",
	                 tally->rejected_invalid, "accepted_invalid", tally->accepted_invalid, "totals",
	                 by_name(tally->assertions, verdict_names, VERDICTS), "directives",
	                 by_name(tally->directives, verdict_names, VERDICTS), "blames",
	                 by_name(tally->blames, blame_names, BLAMES));
}

static void group_pair(struct survey *survey, struct member member, const struct pair *pair,
                       enum change change)
{
	long change_place = -1, cause_place = -1;
	if (member.row && verdict_of(member.row->kind) != PASS) {
		member.kind = kind_names[member.row->kind];
		cause_place = (long)add_to_group(&survey->causes, member, 1);
	}
	if (change != NO_CHANGE) {
		member.kind = meanings[change].name;
		member.is_red = is_red(survey->gate, change);
		change_place = (long)add_to_group(&survey->changes, member,
		                                  member.is_red ? SIZE_MAX : PLACES_OF_A_NOTICE);
	}
	if (member.row && survey->standings)
		fprintf(survey->standings, "%s\t%s\t%ld\t%ld\t%d\n",
		        pair->entry ? state_names[pair->entry->state] : "", meanings[change].name,
		        change_place, cause_place, is_assertion(member.row));
}

/* It is of a whole script, and so is shown as if by a row with no line. */
static bool group_reach(struct survey *survey, const struct lane *lane,
                        const struct comparison *comparison)
{
	enum change change = comparison->of_reach.change;
	struct verdict_record row = {.kind = NOT_APPLICABLE,
	                             .reason = "a module's reach",
	                             .detail = comparison->of_reach.detail};
	struct member member = {lane, meanings[change].name, comparison->path, &row,
	                        is_red(survey->gate, change)};
	if (change != NO_CHANGE)
		add_to_group(&survey->changes, member, SIZE_MAX);
	return member.is_red;
}

static const struct tool *find_tool(const struct tool *tools, size_t count, const char *name)
{
	for (size_t i = 0; i < count; i++)
		if (same(tools[i].name, name))
			return &tools[i];
	return NULL;
}

/* The version that a baseline has for a tool that has changed since, or NULL. */
static const char *earlier_version(const struct gated_lane *gated, const struct tool *tool)
{
	for (enum family family = 0; family < FAMILIES; family++) {
		const struct baseline *baseline = gated->baselines[family];
		bool is_flags = same(tool->name, FLAGS_TOOL);
		if (!baseline || !baseline->exists || (is_flags && baseline->is_format_1))
			continue;
		const struct tool *listed =
		    find_tool(baseline->tools.at, baseline->tools.count, tool->name);
		/* Format 1 took its digests in another way. */
		bool is_same =
		    listed && (baseline->is_format_1 ? same(tool->version, listed->version)
		                                     : after(tool->digest, listed->digest) != NULL);
		if (listed ? !is_same : !is_flags || *tool->version)
			return listed ? listed->version : "";
	}
	return NULL;
}

static json_t *describe_tool(const struct gated_lane *gated, const struct tool *tool)
{
	const char *was = earlier_version(gated, tool);
	return json_pack("{ss ss ss sb ss*}", "name", tool->name, "version", tool->version, "digest",
	                 tool->digest, "changed", was != NULL, "was", was);
}

static json_t *describe_tools(const struct gated_lane *gated)
{
	static const struct tool no_flags = {FLAGS_TOOL, "", ""};
	const struct lane *lane = gated->lane;
	json_t *tools = json_array();
	FOR_EACH (tool, lane->tools)
		json_array_append_new(tools, describe_tool(gated, tool));
	if (!find_tool(lane->tools.at, lane->tools.count, FLAGS_TOOL) &&
	    earlier_version(gated, &no_flags))
		json_array_append_new(tools, describe_tool(gated, &no_flags));
	return tools;
}

static json_t *describe_baselines(const struct gated_lane *gated)
{
	json_t *baselines = json_array();
	for (enum family family = 0; family < FAMILIES; family++) {
		const struct baseline *baseline = gated->baselines[family];
		if (baseline)
			json_array_append_new(baselines,
			                      json_pack("{ss sb}", "name", strrchr(baseline->path, '/') + 1,
			                                "exists", baseline->exists));
	}
	return baselines;
}

/* For each state that the baselines list, how many of its directives are in each state now. */
static json_t *describe_fates(const struct gated_lane *gated)
{
	json_int_t counts[STATES][STATES] = {0}, listed[STATES] = {0};
	FOR_EACH (comparison, gated->comparisons)
		FOR_EACH (pair, comparison->pairs.all) {
			bool counts_in = comparison->baseline->exists;
			counts[state_before(pair)][state_now(pair)] += counts_in;
			listed[state_before(pair)] += counts_in;
		}
	json_t *fates = json_object();
	for (enum state before = 0; before < STATES; before++)
		if (listed[before])
			json_object_set_new(fates, state_names[before],
			                    by_name(counts[before], state_names, STATES));
	return fates;
}

static json_t *describe_lane(struct survey *survey, const struct gated_lane *gated)
{
	const struct lane *lane = gated->lane;
	struct tally tally = {0};
	json_int_t red = 0, known = 0;
	FOR_EACH (comparison, gated->comparisons)
		red += group_reach(survey, lane, comparison);
	FOR_EACH (comparison, gated->comparisons)
		for (size_t i = 0; i < comparison->pairs.all.count; i++) {
			const struct pair *pair = &comparison->pairs.all.at[i];
			enum change change = comparison->changes[i];
			group_pair(survey, (struct member){lane, .path = comparison->path, .row = pair->row},
			           pair, change);
			red += is_red(survey->gate, change);
			known += state_now(pair) == FAILS && !is_red(survey->gate, change);
			if (pair->row) {
				count_row(&tally, pair->row);
				count_row(&survey->total, pair->row);
			}
		}
	json_t *object =
	    json_pack("{ss ss ss sb so so sI sI so}", "name", lane->name, "how", lane->how, "note",
	              lane->note, "control_detected", control_detected(&survey->gate->run, lane),
	              "tools", describe_tools(gated), "baselines", describe_baselines(gated), "red",
	              red, "known_failures", known, "fates", describe_fates(gated));
	json_object_update_new(object, describe_tally(&tally));
	const struct run *run = &survey->gate->run;
	json_object_set_new(object, "features", describe_features(run, (size_t)(lane - run->lanes.at)));
	estimate_gains(run, (size_t)(lane - run->lanes.at), survey->causes.list);
	return object;
}

static json_t *describe_scripts(const struct run *run)
{
	json_t *scripts = json_array();
	FOR_EACH (each, run->scripts) {
		const struct script *script = *each;
		if (!script->is.is_in_shard)
			continue;
		json_t *cells = json_array();
		for (size_t lane = 0; lane < run->lanes.count; lane++) {
			json_int_t counts[VERDICTS] = {0};
			FOR_EACH (row, script->gradings[lane].rows)
				counts[verdict_of(row->kind)]++;
			json_array_append_new(cells, by_name(counts, verdict_names, VERDICTS));
		}
		json_array_append_new(scripts, json_pack("{ss ss ss so so* so*}", "path", script->is.path,
		                                         "identity", script->is.identity, "file",
		                                         script->is.file, "directives", cells, "program",
		                                         describe_program(run, script), "bare_traps",
		                                         describe_bare_traps(script)));
	}
	return scripts;
}

/* Only the suite that is named `official` is held to the lock, and so is known to be whole. */
static json_t *describe_suite(const struct run *run)
{
	bool is_whole = false;
	FOR_EACH (scope, run->scopes)
		is_whole |= scope->family == OFFICIAL && !scope->is_recursive && !is_one_shard(run);
	json_int_t counts[FAMILIES] = {0};
	FOR_EACH (script, run->scripts)
		counts[(*script)->is.family] += (*script)->is.is_in_shard;
	return json_pack("{sb so}", "is_partial", !is_whole, "scripts",
	                 by_name(counts, family_names, FAMILIES));
}

static json_t *describe_problems(const struct run *run)
{
	json_t *problems = json_array();
	FOR_EACH (problem, run->problems)
		json_array_append_new(problems, json_string(*problem));
	FOR_EACH (lane, run->lanes)
		if (lane->idleness)
			json_array_append_new(problems, json_string(lane->idleness));
	return problems;
}

/* Why failures and skips could not be settled, or rest on one oracle, and what would mend that. */
static json_t *describe_doubts(const struct gate *gate)
{
	json_t *list = json_array();
	struct map by_words = {0};
	FOR_EACH (gated, gate->lanes)
		FOR_EACH (comparison, gated->comparisons)
			FOR_EACH (pair, comparison->pairs.all) {
				const struct verdict_record *row = pair->row;
				if (!row || (!*row->doubt && row->blame != BLAME_UNCONFIRMED))
					continue;
				char *words = format("%d\t%s\t%s", row->blame, row->doubt, row->remedy);
				if (!map_get(&by_words, words)) {
					json_t *doubt = json_pack("{ss ss ss}", "blame", blame_names[row->blame],
					                          "doubt", row->doubt, "remedy", row->remedy);
					json_array_append_new(list, doubt);
					map_set(&by_words, words, doubt);
				}
				add_to(map_get(&by_words, words), "directives", 1);
				free(words);
			}
	map_free(&by_words);
	return list;
}

static json_t *describe_headings(void)
{
	json_t *list = json_array();
	for (enum change change = NO_CHANGE + 1; change < CHANGES; change++)
		json_array_append_new(list,
		                      json_pack("[ss]", meanings[change].name, meanings[change].heading));
	return list;
}

void write_summary(const struct gate *gate, const struct map *findings, FILE *out, FILE *standings)
{
	const struct run *run = &gate->run;
	struct survey survey = {
	    gate, {json_array(), findings, {0}}, {json_array(), findings, {0}}, .standings = standings};
	json_t *lanes = json_array();
	FOR_EACH (gated, gate->lanes)
		json_array_append_new(lanes, describe_lane(&survey, gated));

	json_t *report = json_pack("{si}", "exit", gate_status(gate));
	json_object_update_new(report, describe_tally(&survey.total));
	json_t *rest =
	    json_pack("{ss sb so so so so so so so so so}", "gate",
	              gate->gates_coverage ? "coverage" : "failures", "is_one_shard", is_one_shard(run),
	              "suite", describe_suite(run), "problems", describe_problems(run), "lanes", lanes,
	              "headings", describe_headings(), "changes", survey.changes.list, "causes",
	              survey.causes.list, "scripts", describe_scripts(run), "modules",
	              describe_modules(run, gate->modules), "doubts", describe_doubts(gate));
	if (json_object_update_new(report, rest) || json_dumpf(report, out, JSON_INDENT(1)))
		die("cannot write the report");
	fputc('\n', out);
}
