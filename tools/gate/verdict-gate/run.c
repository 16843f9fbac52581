#include "gate/verdict-gate/run.h"

struct parser {
	struct reader in;
	struct run *run;
	struct map strings, scripts, shards;
	const char *suite_key;
	uint32_t runs_begun;
	struct grading *last_grading; /* NULL after the control's */
};

/* Most strings are repeated, from row to row or from lane to lane. */
static const char *shared(struct parser *parser, const char *string)
{
	return *string ? map_intern(&parser->strings, string) : "";
}

static const char *kept(struct parser *parser, size_t field)
{
	return shared(parser, parser->in.field[field]);
}

static struct lane *lane_named(const struct parser *parser)
{
	FOR_EACH (lane, parser->run->lanes)
		if (same(lane->name, parser->in.field[1]))
			return lane;
	die_at(parser->in.name, parser->in.line, "there is no lane '%s'", parser->in.field[1]);
}

static void read_start(struct parser *parser)
{
	if (!same(parser->in.field[1], "1"))
		die_at(parser->in.name, parser->in.line, "this run is in a format of another wastgate");
	if (parser->runs_begun++ && parser->run->key != kept(parser, 2))
		die("the shards do not match: they were graded with different lanes, tools or settings");
	parser->run->key = kept(parser, 2);
	parser->run->stamps = kept(parser, 3);
}

static void read_lane(struct parser *parser)
{
	if (parser->runs_begun == 1)
		APPEND(parser->run->lanes, (struct lane){.name = kept(parser, 1),
		                                         .how = kept(parser, 2),
		                                         .note = kept(parser, 3)});
}

static void read_tool(struct parser *parser)
{
	struct lane *lane = lane_named(parser);
	if (parser->runs_begun == 1)
		APPEND(lane->tools, (struct tool){kept(parser, 2), kept(parser, 3), kept(parser, 4)});
}

static void read_scope(struct parser *parser)
{
	APPEND(parser->run->scopes, scope_read(&parser->in));
}

static void read_script(struct parser *parser)
{
	struct script_record record = script_read(&parser->in);
	struct script *script = map_get(&parser->scripts, record.name);
	if (!script) {
		map_set(&parser->scripts, record.name, script = allocate(1, sizeof *script));
		script->is = record;
		script->gradings = allocate(parser->run->lanes.count, sizeof *script->gradings);
		APPEND(parser->run->scripts, script);
	}
	script->is.is_in_shard |= record.is_in_shard;
}

static void read_shard(struct parser *parser)
{
	struct run *run = parser->run;
	struct shard_record shard = shard_read(&parser->in);
	if (run->shards_read++ &&
	    (shard.count != run->shard_count || !same(shard.suite_key, parser->suite_key)))
		die("the shards do not match: they are parts of different suites, or of different divisions");
	if (!map_add(&parser->shards, format("%" PRIu32, shard.index)))
		die("shard %" PRIu32 "/%" PRIu32 " is given twice", shard.index, shard.count);
	run->shard_count = shard.count;
	parser->suite_key = shard.suite_key;
}

/*
 * In a script for a module, each call is followed by looks at its state. They would drown the
 * calls, so they count as assertions only if they fail, and a call counts even if it gives nothing.
 */
static bool counts_as_assertion(const struct verdict_record *row, bool is_of_module)
{
	if (row->is_look && (is_of_module || row->kind == NOTHING_TO_RUN))
		return verdict_of(row->kind) == FAIL;
	return after(row->keyword, "assert_") || (is_of_module && same(row->keyword, "invoke"));
}

static struct verdict_record read_row(struct parser *parser, const struct script *script)
{
	struct verdict_record row = verdict_read(&parser->in);
	row.is_counted = counts_as_assertion(&row, script && script->is.is_program);
	const char **strings[] = {
	    &row.keyword,      &row.export, &row.module_key, &row.key,      &row.nameless_module_key,
	    &row.nameless_key, &row.detail, &row.reason,     &row.expected, &row.got,
	    &row.suspect,      &row.doubt,  &row.remedy};
	for (size_t i = 0; i < COUNT(strings); i++)
		*strings[i] = shared(parser, *strings[i]);
	return row;
}

static bool is_off_by_bit_0(const struct verdict_record *row)
{
	const char *expected = after(row->expected, "return i32:"),
	           *got = after(row->got, "return i32:");
	uint64_t right, wrong;
	return row->kind == RAN_WRONG && expected && got && parse_number(expected, &right) &&
	       parse_number(got, &wrong) && (right ^ wrong) == 1;
}

/* All of the control passes but its last assertion. */
static bool is_detected(const struct grading *control)
{
	size_t passes = 0;
	while (passes < control->rows.count && control->rows.at[passes].kind == RAN_RIGHT)
		passes++;
	return passes && passes + 1 == control->rows.count &&
	       is_off_by_bit_0(&control->rows.at[passes]);
}

static void read_verdicts(struct parser *parser)
{
	struct reader *in = &parser->in;
	struct lane *lane = lane_named(parser);
	struct script *script = map_get(&parser->scripts, in->field[2]);
	struct grading control = {0},
	               *grading = script ? &script->gradings[lane - parser->run->lanes.at] : &control;
	if (grading->is_present || (!script && !same(in->field[2], "control")))
		die_at(in->name, in->line, "these verdicts are repeated, or for no script");
	grading->is_present = true;
	parser->last_grading = script ? grading : NULL;

	bool has_more;
	while ((has_more = record_next(in, 2)) && !same(in->field[0], "end")) {
		if (script && same(in->field[0], "broken"))
			script->syntax_error = kept(parser, 1);
		else
			APPEND(grading->rows, read_row(parser, script));
	}
	if (!has_more || record_number(in, 1) != grading->rows.count)
		die_at(in->name, in->line, "verdicts are missing; a record is damaged");
	lane->controls_detected += is_detected(&control);
}

/* They follow the script's verdicts, which say how many directives it has. */
static void read_needs(struct parser *parser)
{
	struct needs_record *needs = allocate(1, sizeof *needs);
	*needs = needs_read(&parser->in);
	struct script *script = map_get(&parser->scripts, needs->script);
	if (!script || !parser->run->lanes.count)
		die_at(parser->in.name, parser->in.line, "these needs are for no script");
	for (uint32_t i = 0; i < needs->count && script->needs.count < script->gradings->rows.count;
	     i++)
		APPEND(script->needs, needs);
}

static struct script *script_named(const struct parser *parser, const char *name)
{
	struct script *script = map_get(&parser->scripts, name);
	if (!script)
		die_at(parser->in.name, parser->in.line, "this record is of no script");
	return script;
}

static void read_calls(struct parser *parser)
{
	struct calls_record *calls = allocate(1, sizeof *calls);
	*calls = calls_read(&parser->in);
	script_named(parser, calls->script)->calls = calls;
}

static void read_uncalled(struct parser *parser)
{
	struct uncalled_record uncalled = uncalled_read(&parser->in);
	struct script *script = script_named(parser, uncalled.script);
	text_printf(&script->uncalled_names, "%s%s", script->uncalled.count ? ", " : "",
	            uncalled.export);
	map_set(&script->uncalled, uncalled.export, uncalled.why);
}

static void read_bare_trap(struct parser *parser)
{
	struct bare_trap_record trap = bare_trap_read(&parser->in);
	struct script *script = script_named(parser, trap.script);
	APPEND(script->bare_traps, trap);
}

static void read_reach(struct parser *parser)
{
	struct grading *grading = parser->last_grading;
	if (!grading || grading->reach)
		die_at(parser->in.name, parser->in.line, "this reach follows no script's verdicts");
	grading->reach = allocate(1, sizeof *grading->reach);
	*grading->reach = reach_read(&parser->in);
}

static void read_reach_part(struct parser *parser)
{
	if (!parser->last_grading || !parser->last_grading->reach)
		die_at(parser->in.name, parser->in.line, "this record follows no reach");
	reach_read_part(&parser->in, parser->last_grading->reach);
}

static bool is_action(const struct verdict_record *row)
{
	static const char *const keywords[] = {"assert_return",    "assert_trap", "assert_exhaustion",
	                                       "assert_exception", "invoke",      "get"};
	return find_name(row->keyword, keywords, COUNT(keywords)) >= 0;
}

/* A compiler that refuses everything passes the assertions on invalid modules, and no others. */
static const char *idleness_of(const struct run *run, size_t lane)
{
	bool has_judged = false, has_actions = false, has_executed = false;
	FOR_EACH (script, run->scripts)
		FOR_EACH (row, (*script)->gradings[lane].rows) {
			enum verdict verdict = verdict_of(row->kind);
			has_judged |= after(row->keyword, "assert_") && (verdict == PASS || verdict == FAIL);
			has_actions = has_actions || is_action(row);
			has_executed = has_executed || (has_run(row) && is_action(row) &&
			                                !(row->is_look && (*script)->is.is_program));
		}
	const char *name = run->lanes.at[lane].name;
	if (has_actions && !has_executed)
		return format("%s executed nothing, though the suite has something to execute", name);
	return has_judged ? NULL : format("%s proves nothing: no assertion passed or failed", name);
}

static void find_problems(struct run *run)
{
	bool has_directives = false;
	FOR_EACH (each, run->scripts) {
		const struct script *script = *each;
		if (script->syntax_error)
			APPEND(run->problems, format("%s%s", script->is.path, script->syntax_error));
		for (size_t lane = 0; script->is.is_in_shard && lane < run->lanes.count; lane++) {
			if (!script->gradings[lane].is_present)
				die("the verdicts of %s in %s are missing", script->is.path,
				    run->lanes.at[lane].name);
			has_directives |= script->gradings[lane].rows.count > 0;
		}
	}
	/* One shard may well have nothing to do. */
	if (is_one_shard(run))
		return;
	if (!has_directives && !run->problems.count)
		APPEND(run->problems, "the suite is empty: its scripts hold no directive");
	for (size_t lane = 0; has_directives && lane < run->lanes.count; lane++)
		run->lanes.at[lane].idleness = idleness_of(run, lane);
}

void run_read(struct run *run, const char *path, bool needs_every_shard)
{
	static const struct {
		const char *name;
		size_t fields;
		void (*read)(struct parser *);
	} records[] = {
	    {"wastgate-run", 3, read_start},  {"lane", 3, read_lane},
	    {"tool", 5, read_tool},           {"scope", 1, read_scope},
	    {"script", 1, read_script},       {"shard", 1, read_shard},
	    {"verdicts", 3, read_verdicts},   {"needs", 1, read_needs},
	    {"calls", 1, read_calls},         {"uncalled", 1, read_uncalled},
	    {"bare-trap", 1, read_bare_trap}, {"reach", 1, read_reach},
	    {"function", 1, read_reach_part}, {"export", 1, read_reach_part},
	};
	struct parser parser = {reader_open(path), .run = run};
	while (record_next(&parser.in, 1)) {
		size_t kind = 0;
		while (kind < COUNT(records) && !same(records[kind].name, parser.in.field[0]))
			kind++;
		if (kind == COUNT(records) ||
		    (records[kind].read == read_lane && run->scripts.count && parser.runs_begun == 1))
			die_at(parser.in.name, parser.in.line, "this record is damaged");
		record_require(&parser.in, records[kind].fields);
		records[kind].read(&parser);
	}
	if (!run->lanes.count || !run->shards_read || run->shards_read != parser.runs_begun)
		die("%s is not a whole run", parser.in.name);
	for (uint32_t shard = 1; needs_every_shard && shard <= run->shard_count; shard++)
		if (!map_get(&parser.shards, format("%" PRIu32, shard)))
			die("shard %" PRIu32 "/%" PRIu32 " is missing", shard, run->shard_count);
	find_problems(run);
}
