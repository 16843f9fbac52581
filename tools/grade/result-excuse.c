/* result-excuse: reads results; writes them again, without those that the compiler is not to answer
 * for. */
#include "lib/base/child.h"
#include "lib/base/tool.h"
#include "lib/record/expectation.h"
#include "lib/session/session.h"

static const char usage[] =
    "usage: result-excuse --modules FOLDER --assembler PROGRAM --validator PROGRAM -- FLAG... <RESULTS\n"
    "Unchecked, wat2wasm gives some invalid text a valid binary, and no compiler is to blame for\n"
    "accepting that. Such a result becomes unsupported. The folder holds the modules and the plan.\n"
    "In a recording, all that follows the first step to go wrong becomes skipped.\n"
    "The flags turn on every feature of both programs.\n"
    "  --timeout SECONDS  for each program (300)\n";

struct checker {
	const char *folder, *assembler, *validator;
	char **flags;
	double seconds;
};

static bool accepts(const struct checker *checker, const char *program, char *const *operands)
{
	LIST(char *) command = {0};
	APPEND(command, (char *)program);
	for (char **flag = checker->flags; *flag; flag++)
		APPEND(command, *flag);
	while (*operands)
		APPEND(command, *operands++);
	APPEND(command, NULL);
	struct tool_result result = run_tool(command.at, checker->seconds);
	tool_result_free(&result);
	free(command.at);
	return result.ending == TOOL_ACCEPTED;
}

static bool was_made_valid(const struct checker *checker, const char *module)
{
	char *text = format("%s/%s.invalid.wat", checker->folder, module);
	char *binary = format("%s/%s.wasm", checker->folder, module);
	bool was = file_exists(text) &&
	           accepts(checker, checker->validator, (char *[]){binary, NULL}) &&
	           !accepts(checker, checker->assembler, (char *[]){text, "-o", "/dev/null", NULL});
	free(text);
	free(binary);
	return was;
}

/* Once the module has done something else, what the host did next is no answer to it. */
static void excuse_recorded(struct result *result, const struct step *step, const char *folder)
{
	static struct reader directives;
	static uint32_t departure; /* its line */
	if (!directives.name)
		directives = reader_open(format("%s/directives", folder));
	struct directive directive;
	if (departure)
		*result = (struct result){step->number, OUTCOME_SKIPPED, HAS_LEFT_RECORDING,
		                          CAUSE_DEPARTURE, .cause_line = departure};
	else if (!directive_next(&directives, &directive) || !is_expectation(directive.expected))
		die_at(directives.name, directives.line, "directive %" PRIu32 " is missing", step->number);
	else if (!satisfies(*result, directive.expected))
		departure = step->line;
}

int main(int argc, char **argv)
{
	struct checker checker = {0};
	const char *timeout = "300";
	checker.flags = parse_flags(argc, argv, usage,
	                            (struct flag[]){{"modules", &checker.folder, NULL},
	                                            {"assembler", &checker.assembler, NULL},
	                                            {"validator", &checker.validator, NULL},
	                                            {"timeout", &timeout, NULL},
	                                            {0}});
	if (!checker.folder || !checker.assembler || !checker.validator)
		die("needs --modules, --assembler and --validator; try --help");
	checker.seconds = flag_seconds("timeout", timeout);

	static struct plan plan;
	plan_read(&plan, format("%s/plan", checker.folder));
	struct reader in = reader_open(NULL);
	FOR_EACH (step, plan.steps) {
		struct result result = result_of(&in, step->number);
		if (step->action == ACTION_VALIDATE && result.outcome == OUTCOME_ACCEPTED &&
		    was_made_valid(&checker, step->module)) {
			result.outcome = OUTCOME_UNSUPPORTED;
			result.detail = "the assembler encodes it as a valid module";
		}
		if (step->is_recorded)
			excuse_recorded(&result, step, checker.folder);
		result_write(stdout, &result);
	}
	close_file(stdout, "records");
	return 0;
}
