/* plan-skip: reads a plan; writes it again, with a note on each step that the lane cannot be held
 * to. */
#include "lib/record/expectation.h"
#include "lib/record/plan.h"
#include "lib/record/trap.h"

static const char usage[] =
    "usage: plan-skip --lacks bounds-checks DIRECTIVES <PLAN\n"
    "Marks as skipped each step that must trap on an access out of a memory's bounds, so that code\n"
    "without such checks is never given it to run.\n";

/* Words that name no kind of trap are left to the oracle. */
static bool needs_bounds_checks(const char *expected)
{
	const char *words = after(expected, "trap ");
	return words && trap_kinds(words) & trap_memory_bounds();
}

int main(int argc, char **argv)
{
	const char *lacks = "";
	char **operands = parse_flags(argc, argv, usage, (struct flag[]){{"lacks", &lacks, NULL}, {0}});
	if (!operands[0])
		die("needs a file of directives; try --help");
	if (!same(lacks, "bounds-checks"))
		die("a lane can lack only bounds-checks, not '%s'", lacks);

	struct plan plan = {0};
	plan_read(&plan, NULL);
	const char *note = note_of(OUTCOME_SKIPPED, NEEDS_BOUNDS_CHECKS);
	struct reader in = reader_open(operands[0]);
	FOR_EACH (step, plan.steps) {
		struct directive directive;
		if (!directive_next(&in, &directive) || directive.number != step->number)
			die_at(in.name, in.line, "directive %" PRIu32 " is missing", step->number);
		if (!*step->note && needs_bounds_checks(directive.expected))
			step->note = note;
		step_print(stdout, step);
	}
	close_file(stdout, "records");
	return 0;
}
