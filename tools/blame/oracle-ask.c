/* oracle-ask: reads a plan; writes the raw results that the oracles give for it. */
#include "lib/oracle/client.h"

static const char usage[] =
    "usage: oracle-ask --oracles FILE --modules FOLDER [OPTIONS] [-- FLAG...] <PLAN\n"
    "Runs each step on the first oracle that knows the features of its modules. Prints:\n"
    "  number outcome detail cause place\n"
    "The flags are for the oracles' commands, as oracle-exec takes them.\n" ORACLE_LIST_USAGE
    "  --scratch FOLDER   is created, and takes the oracles' plans (asked)\n";

int main(int argc, char **argv)
{
	const char *path = NULL, *graded = "";
	struct question question = {.scratch = "asked"};
	question.flags =
	    (const char *const *)parse_flags(argc, argv, usage,
	                                     (struct flag[]){{"oracles", &path, NULL},
	                                                     {"graded", &graded, NULL},
	                                                     {"modules", &question.modules, NULL},
	                                                     {"scratch", &question.scratch, NULL},
	                                                     {0}});
	if (!path || !question.modules)
		die("needs --oracles and --modules; try --help");
	static struct plan plan;
	static struct oracle_list list;
	static struct assignment *assignments;
	static struct result *results;
	list = oracle_list_read(path, graded);
	plan_read(&plan, NULL);
	question.steps = plan.steps.at;
	question.count = plan.steps.count;

	results = ask_oracles(&list, question, &assignments);
	FOR_EACH (step, plan.steps) {
		struct result result = results[step->number];
		if (result.outcome == OUTCOME_UNSUPPORTED && *result.remedy)
			result.detail = format("%s; set %s", result.detail, result.remedy);
		result.doubt = result.remedy = NULL;
		result_write(stdout, &result);
	}
	close_file(stdout, "records");
	return 0;
}
