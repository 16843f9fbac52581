#include "grade/diff-verdict/script.h"

#include "grade/diff-verdict/ruling.h"
#include "lib/base/map.h"
#include "lib/record/directive.h"

static struct result next_result(struct reader *in, uint32_t number)
{
	return in->file
	           ? result_of(in, number)
	           : (struct result){number, OUTCOME_PENDING, .detail = "", .doubt = "", .remedy = ""};
}

static bool looks_at_memory(enum action action)
{
	return action == ACTION_EFFECTS || action == ACTION_CHECKSUM;
}

static void name_directive(struct verdict_record *verdict, const struct directive *directive)
{
	verdict->line = directive->line;
	verdict->keyword = directive->keyword;
	if (uses_export(directive->action) || ends_import(directive->action) ||
	    directive->action == ACTION_NONE)
		verdict->export = directive->name;
	verdict->is_look = directive->action == ACTION_GET || looks_at_memory(directive->action);
	verdict->module_key = directive->module_key;
	verdict->key = directive->key;
	verdict->nameless_module_key = directive->nameless_module_key;
	verdict->nameless_key = directive->nameless_key;
}

/* Filed under a call are the look at its effects, and the looks at globals that follow that one. */
static void attribute_to_call(struct verdict_record *verdict, const struct directive *directive)
{
	static struct text export, detail;
	static uint32_t line;
	static bool is_looking;
	if (directive->action == ACTION_INVOKE || ends_import(directive->action) ||
	    links_imports(directive->action)) {
		text_clear(&export);
		text_put(&export, links_imports(directive->action) ? "" : directive->name);
		line = directive->line;
	}
	if (is_host_action(directive->action) && verdict->kind == RAN_RIGHT)
		verdict->kind = NOTHING_TO_RUN;
	is_looking =
	    looks_at_memory(directive->action) || (is_looking && directive->action == ACTION_GET);
	if (!is_looking)
		return;
	verdict->export = text_string(&export);
	if (verdict_of(verdict->kind) != FAIL)
		return;
	text_clear(&detail);
	text_printf(&detail, "%s; ", verdict->detail);
	if (directive->action == ACTION_GET)
		text_printf(&detail, "in the global \"%s\" ", directive->name);
	if (directive->action == ACTION_CHECKSUM)
		text_put(&detail, "in the checksum of memory ");
	if (export.size)
		text_printf(&detail, "after the call of \"%s\" at line %" PRIu32, verdict->export, line);
	else
		text_printf(&detail, "after instantiation at line %" PRIu32, line);
	verdict->detail = detail.data;
}

/* What is skipped for want of a module that was itself skipped has that module's reasons. */
static void pass_on_doubt(struct map *by_line, struct verdict_record *verdict, struct result result,
                          enum action action)
{
	if (verdict->kind != NOT_APPLICABLE)
		return;
	char *line =
	    format("%" PRIu32, result.cause == CAUSE_MODULE ? result.cause_line : verdict->line);
	const struct verdict_record *module = map_get(by_line, line);
	if (result.cause == CAUSE_MODULE && module) {
		verdict->follows_decline = module->follows_decline;
		verdict->is_unsettled = module->is_unsettled;
	} else if (action == ACTION_INSTANTIATE && is_in_doubt(&result)) {
		map_set(by_line, line, memcpy(allocate(1, sizeof *verdict), verdict, sizeof *verdict));
	}
	free(line);
}

bool judge_script(struct script_inputs inputs)
{
	struct reader in = reader_open(inputs.directives), results = reader_open(inputs.results);
	struct reader oracle = inputs.oracle ? reader_open(inputs.oracle) : (struct reader){0};
	struct reader isolated = inputs.isolated ? reader_open(inputs.isolated) : (struct reader){0};
	struct map skipped_modules = {0};
	bool has_failed = false;

	for (struct directive directive; directive_next(&in, &directive);) {
		if (!is_expectation(directive.expected))
			die_at(in.name, in.line, "'%s' is not an expectation", directive.expected);
		struct evidence evidence = {.expected = directive.expected};
		evidence.result = next_result(&results, directive.number);
		evidence.oracle = next_result(&oracle, directive.number);
		evidence.isolated = next_result(&isolated, directive.number);

		struct verdict_record verdict = rule_on(evidence);
		name_directive(&verdict, &directive);
		attribute_to_call(&verdict, &directive);
		pass_on_doubt(&skipped_modules, &verdict, evidence.result, directive.action);
		verdict_write(stdout, &verdict);
		has_failed |= verdict_of(verdict.kind) == FAIL ||
		              (inputs.doubt_fails && is_in_doubt(&evidence.result));
	}
	if (record_next(&results, 1))
		die_at(results.name, results.line, "this result is for no directive");
	close_file(stdout, "records");
	return has_failed;
}
