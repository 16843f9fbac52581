#include "verdict-gate/run.h"

#include "lib/record.h"

struct parser {
	struct reader in;
	struct run *run;
	struct map strings, scripts, shards;
	const char *tools_key, *suite_key;
	uint32_t runs_begun;
};

static const char *kept(struct parser *parser, size_t field)
{
	return *parser->in.field[field] ? map_intern(&parser->strings, parser->in.field[field]) : "";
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
	if (parser->runs_begun++ && parser->tools_key != kept(parser, 2))
		die("the shards do not match: they were graded with different lanes, tools or settings");
	parser->tools_key = kept(parser, 2);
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
	APPEND(parser->run->scopes,
	       (struct scope){kept(parser, 1), kept(parser, 2), same(parser->in.field[3], "tree")});
}

static void read_script(struct parser *parser)
{
	struct script *script = map_get(&parser->scripts, parser->in.field[1]);
	if (!script) {
		script = allocate(1, sizeof *script);
		*script =
		    (struct script){kept(parser, 2), kept(parser, 3), kept(parser, 4), kept(parser, 5),
		                    .gradings = allocate(parser->run->lanes.count, sizeof(struct grading))};
		map_set(&parser->scripts, parser->in.field[1], script);
		APPEND(parser->run->scripts, script);
	}
	script->is_in_run |= record_number(&parser->in, 6) != 0;
}

static void read_shard(struct parser *parser)
{
	struct run *run = parser->run;
	uint32_t count = record_number(&parser->in, 2);
	if (run->shards_read++ && (count != run->shard_count || parser->suite_key != kept(parser, 3)))
		die("the shards do not match: they are parts of different suites, or of different divisions");
	if (!map_add(&parser->shards, parser->in.field[1]))
		die("shard %s/%" PRIu32 " is given twice", parser->in.field[1], count);
	run->shard_count = count;
	parser->suite_key = kept(parser, 3);
}

static struct row read_row(struct parser *parser)
{
	const struct reader *in = &parser->in;
	record_require(in, VERDICT_FIELDS);
	struct row row = {record_number(in, VERDICT_LINE),
	                  (enum verdict_kind)RECORD_CHOICE(in, VERDICT_KIND, kind_names),
	                  kept(parser, VERDICT_KEYWORD),
	                  kept(parser, VERDICT_DETAIL),
	                  kept(parser, VERDICT_REASON),
	                  kept(parser, VERDICT_EXPORT),
	                  kept(parser, VERDICT_MODULE_KEY),
	                  duplicate(in->field[VERDICT_KEY]),
	                  kept(parser, VERDICT_SUSPECT)};
	if (!same(in->field[VERDICT_VERDICT], verdict_names[verdict_of(row.kind)]))
		die_at(in->name, in->line, "this verdict is damaged");
	return row;
}

/* All of the control passes but its last assertion, which differs by bit 0 alone. */
static bool is_detected(const struct grading *control)
{
	size_t passes = 0;
	while (passes < control->rows.count && control->rows.at[passes].kind == RAN_RIGHT)
		passes++;
	if (passes == 0 || passes + 1 != control->rows.count ||
	    control->rows.at[passes].kind != RAN_WRONG)
		return false;
	const char *reason = control->rows.at[passes].reason,
	           *expected = after(reason, "expected i32:");
	unsigned long number = expected ? strtoul(expected, NULL, 10) : 0;
	return same(reason, format("expected i32:%lu, got i32:%lu", number, number ^ 1));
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

	bool has_more;
	while ((has_more = record_next(in, 2)) && !same(in->field[0], "end")) {
		if (script && same(in->field[0], "broken"))
			script->syntax_error = kept(parser, 1);
		else
			APPEND(grading->rows, read_row(parser));
	}
	if (!has_more || record_number(in, 1) != grading->rows.count)
		die_at(in->name, in->line, "verdicts are missing; a record is damaged");
	lane->controls_detected += is_detected(&control);
}

static void find_problems(struct run *run)
{
	size_t directives = 0, to_execute = 0, *executed = allocate(run->lanes.count, sizeof *executed);
	FOR_EACH (script, run->scripts) {
		if ((*script)->syntax_error)
			APPEND(run->problems, format("%s%s", (*script)->path, (*script)->syntax_error));
		for (size_t lane = 0; (*script)->is_in_run && lane < run->lanes.count; lane++) {
			if (!(*script)->gradings[lane].is_present)
				die("the verdicts of %s in %s are missing", (*script)->path,
				    run->lanes.at[lane].name);
			FOR_EACH (row, (*script)->gradings[lane].rows) {
				static const char *const actions[] = {
				    "assert_return",    "assert_trap", "assert_exhaustion",
				    "assert_exception", "invoke",      "get"};
				bool is_action = find_name(row->keyword, actions, COUNT(actions)) >= 0;
				directives++;
				to_execute += is_action;
				executed[lane] += is_action && has_run(row);
			}
		}
	}
	/* One shard may well have nothing to do. */
	bool is_whole = run->shards_read == run->shard_count;
	if (is_whole && !directives && !run->problems.count)
		APPEND(run->problems, "the suite is empty: its scripts hold no directive");
	for (size_t lane = 0; is_whole && to_execute && lane < run->lanes.count; lane++)
		if (!executed[lane])
			APPEND(run->problems,
			       format("%s executed nothing, though the suite has something to execute",
			              run->lanes.at[lane].name));
	free(executed);
}

void run_read(struct run *run, const char *path, bool needs_every_shard)
{
	static const struct {
		const char *name;
		size_t fields;
		void (*read)(struct parser *);
	} records[] = {
	    {"wastgate-run", 3, read_start}, {"lane", 3, read_lane},     {"tool", 5, read_tool},
	    {"scope", 4, read_scope},        {"script", 7, read_script}, {"shard", 4, read_shard},
	    {"verdicts", 3, read_verdicts},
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
