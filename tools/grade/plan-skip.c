/* plan-skip: reads a plan; writes it again, with a note on each step that the lane cannot be held
 * to. */
#include "lib/base/record.h"
#include "lib/record/expectation.h"
#include "lib/record/plan.h"
#include "lib/record/trap.h"

static const char usage[] =
    "usage: plan-skip --lacks bounds-checks DIRECTIVES <PLAN\n"
    "Marks as skipped each step that must trap on an access out of a memory's bounds, so that code\n"
    "without such checks is never given it to run.\n"
    "\n"
    "usage: plan-skip --unsupported REASON <PLAN\n"
    "Marks every step as unsupported.\n";

/* Words that name no kind of trap are left to the oracle. */
static bool needs_bounds_checks(const char *expected)
{
	const char *words = after(expected, "trap ");
	return words && trap_kinds(words) & trap_memory_bounds();
}

static void skip_what_it_lacks(struct plan *plan, const char *lacks, const char *directives)
{
	if (!same(lacks, "bounds-checks"))
		die("a lane can lack only bounds-checks, not '%s'", lacks);
	const char *note = note_of(OUTCOME_SKIPPED, NEEDS_BOUNDS_CHECKS);
	struct reader in = reader_open(directives);
	FOR_EACH (step, plan->steps) {
		struct directive directive;
		if (!directive_next(&in, &directive) || directive.number != step->number)
			die_at(in.name, in.line, "directive %" PRIu32 " is missing", step->number);
		if (!*step->note && needs_bounds_checks(directive.expected))
			step->note = note;
	}
}

int main(int argc, char **argv)
{
	const char *lacks = "", *reason = NULL;
	char **operands =
	    parse_flags(argc, argv, usage,
	                (struct flag[]){{"lacks", &lacks, NULL}, {"unsupported", &reason, NULL}, {0}});
	if (!operands[0] && !reason)
		die("needs a file of directives; try --help");

	struct plan plan = {0};
	plan_read(&plan, NULL);
	if (!reason)
		skip_what_it_lacks(&plan, lacks, operands[0]);
	const char *note = reason ? note_of(OUTCOME_UNSUPPORTED, "%s", escape(bytes_of(reason))) : NULL;
	FOR_EACH (step, plan.steps) {
		step->note = note ? note : step->note;
		step_print(stdout, step);
	}
	close_file(stdout, "records");
	return 0;
}
