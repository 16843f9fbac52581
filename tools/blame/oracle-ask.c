/* oracle-ask: reads a plan; writes the raw results that the oracles give for it. */
#include "lib/oracle/client.h"

static const char usage[] =
    "usage: oracle-ask --oracles FILE --modules FOLDER [OPTIONS] [-- FLAG...] <PLAN\n"
    "Runs each step on the first oracle that knows the features of its modules. Prints:\n"
    "  number outcome detail cause place\n"
    "The flags are for the oracles' commands, as oracle-exec takes them.\n" ORACLE_LIST_USAGE
    "  --scratch FOLDER   is created, and takes the oracles' plans (asked)\n"
    "  --compilers-first  ask those before an interpreter, where only speed matters\n";

static void put_compilers_first(struct oracle_list *list)
{
	size_t compilers = 0;
	FOR_EACH (each, list->named) {
		struct oracle oracle = *each;
		if (oracle.kind == ORACLE_INTERPRETER)
			continue;
		struct oracle *place = &list->named.at[compilers++];
		memmove(place + 1, place, (size_t)(each - place) * sizeof *place);
		*place = oracle;
	}
}

int main(int argc, char **argv)
{
	const char *path = NULL, *graded = "";
	bool wants_compilers = false;
	struct question question = {.scratch = "asked"};
	question.flags = (const char *const *)parse_flags(
	    argc, argv, usage,
	    (struct flag[]){{"oracles", &path, NULL},
	                    {"graded", &graded, NULL},
	                    {"modules", &question.modules, NULL},
	                    {"scratch", &question.scratch, NULL},
	                    {"compilers-first", NULL, &wants_compilers},
	                    {0}});
	if (!path || !question.modules)
		die("needs --oracles and --modules; try --help");
	static struct plan plan;
	static struct oracle_list list;
	static struct assignment *assignments;
	static struct result *results;
	list = oracle_list_read(path, graded);
	if (wants_compilers)
		put_compilers_first(&list);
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
