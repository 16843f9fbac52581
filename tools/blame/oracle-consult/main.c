/* oracle-consult: reads a compiler's results; writes the oracle's opinion on those in question. */
#include "blame/oracle-consult/inquiry.h"
#include "lib/base/child.h"

#include <errno.h>
#include <sys/stat.h>

static const char usage[] =
    "usage: oracle-consult --modules FOLDER --scratch FOLDER [OPTIONS] -- ORACLE... <RESULTS\n"
    "Puts each result that is wrong or in doubt to the oracle, with the history that the compiler's\n"
    "code had, and finds what the spec leaves open. Prints results for diff-verdict --oracle.\n"
    "Exits with 1 if the oracle contradicts the script where isolation might mend that.\n"
    "ORACLE is a command that takes a plan, as oracle-exec does.\n"
    "  --scratch FOLDER   is created, and takes the oracle's plans and modules\n"
    "  --emulated         the code ran under QEMU\n"
    "  --isolate          the results are of a run with that flag\n"
    "  --lacks WORDS      with bounds-checks among them, an access out of bounds may do anything\n"
    "  --timeout SECONDS  that the compiler's code had for one step (10)\n";

/* An interpreter is slower than machine code. */
static const double ORACLE_SECONDS = 60;

static void read_matters(struct inquiry *inquiry, const char *directives)
{
	struct reader script = reader_open(directives), results = reader_open(NULL);
	inquiry->matters = allocate(inquiry->plan.steps.count + 1, sizeof *inquiry->matters);
	FOR_EACH (step, inquiry->plan.steps) {
		struct directive directive;
		if (!directive_next(&script, &directive) || directive.number != step->number ||
		    !is_expectation(directive.expected))
			die_at(script.name, script.line, "directive %" PRIu32 " is missing", step->number);
		struct result result = result_of(&results, step->number);
		result.detail = duplicate(result.detail);
		inquiry->matters[step->number] = (struct matter){
		    .step = step,
		    .expected = duplicate(directive.expected),
		    .compiler = result,
		    .oracle = {step->number, OUTCOME_SKIPPED, .detail = "it was not asked"},
		    .is_asked = needs_opinion(result, directive.expected),
		};
	}
}

/* Only groups in which something is asked, and only as far as that. */
static void form_groups(struct inquiry *inquiry)
{
	size_t count = inquiry->plan.steps.count + 1;
	struct group *groups = allocate(count, sizeof *groups);
	uint32_t *last_asked = allocate(count, sizeof *last_asked);
	FOR_EACH (step, inquiry->plan.steps)
		if (step->group != EVERY_GROUP && inquiry->matters[step->number].is_asked)
			last_asked[step->group] = step->number;
	FOR_EACH (step, inquiry->plan.steps)
		if (step->group != EVERY_GROUP && step->number <= last_asked[step->group])
			APPEND(groups[step->group].matters, &inquiry->matters[step->number]);
	for (struct group *group = groups; group < groups + count; group++) {
		group->sites = sites_of_group(inquiry, group);
		group->is_heard = true;
		if (group->matters.count)
			APPEND(inquiry->groups, *group);
	}
	free(last_asked);
	free(groups);
}

/* Code that hangs may do so in the oracle too, and then the wait must be short. */
static const char *oracle_timeout(const struct inquiry *inquiry, const char *timeout)
{
	bool has_hung = false;
	FOR_EACH (step, inquiry->plan.steps)
		has_hung |= inquiry->matters[step->number].compiler.outcome == OUTCOME_HANG;
	bool is_long = flag_seconds("timeout", timeout) > ORACLE_SECONDS;
	return has_hung || is_long ? timeout : format("%g", ORACLE_SECONDS);
}

/* A link error does too, since code may have grown what is imported. */
static bool rests_on_code(struct result result)
{
	return ran_code(result.outcome) || result.outcome == OUTCOME_UNLINKABLE;
}

static void take_first_answers(struct inquiry *inquiry, const struct result *answers)
{
	FOR_EACH (group, inquiry->groups) {
		FOR_EACH (item, group->matters) {
			struct matter *matter = *item;
			matter->oracle = answers[matter->step->number];
			matter->script_applies =
			    !is_in_doubt(&matter->compiler) || satisfies(matter->oracle, matter->expected);
			bool is_right = matter->script_applies
			                    ? satisfies(matter->compiler, matter->expected)
			                    : results_agree(matter->compiler, matter->oracle);
			matter->is_open = matter->is_asked && !is_right && !is_in_doubt(&matter->oracle) &&
			                  rests_on_code(matter->compiler) && rests_on_code(matter->oracle) &&
			                  !crashed_or_hung(matter->oracle.outcome);
		}
		weigh(inquiry, group, answers, NO_FREEDOM);
	}
}

static bool rests_on_oracle_alone(const struct matter *matter)
{
	return is_unexplained(matter) && !matter->script_applies;
}

static bool contradicts_a_pass(const struct matter *matter)
{
	return rests_on_oracle_alone(matter) && satisfies(matter->compiler, matter->expected);
}

static void withhold(struct matter *matter, const char *why)
{
	matter->oracle = (struct result){matter->step->number, OUTCOME_UNSUPPORTED, .detail = why};
}

/* The oracle's word stands in for the script's only where nothing casts doubt on it. */
static void withhold_weak_opinions(struct inquiry *inquiry)
{
	FOR_EACH (group, inquiry->groups) {
		group->world = (struct world){0};
		FOR_EACH (matter, group->matters)
			if (rests_on_oracle_alone(*matter) && group->sites & SITE_RELAXED)
				withhold(*matter, "relaxed instructions have several results");
	}
	if (!hear_groups(inquiry, 0, contradicts_a_pass))
		return;
	struct result *answers = ask_with_whole_script(inquiry);
	FOR_EACH (step, inquiry->plan.steps) {
		struct matter *matter = &inquiry->matters[step->number];
		if (contradicts_a_pass(matter) &&
		    !agrees_with_script(inquiry, matter, answers[step->number]))
			withhold(matter, "it differs from the script with the script's own history too");
	}
	free(answers);
}

static struct result opinion_on(const struct matter *matter)
{
	struct result opinion = matter->oracle;
	if (matter->is_open && matter->of_compiler.freedom == FREEDOM_UNCHECKED)
		opinion.freedom = FREEDOM_UNCHECKED;
	else if (matter->is_open && !is_unexplained(matter))
		opinion.freedom =
		    matter->of_compiler.freedom ? matter->of_compiler.freedom : matter->of_script.freedom;
	return opinion;
}

int main(int argc, char **argv)
{
	static struct inquiry inquiry;
	const char *lacks = "", *timeout = "10";
	inquiry.oracle = parse_flags(argc, argv, usage,
	                             (struct flag[]){{"modules", &inquiry.modules, NULL},

	                                             {"emulated", NULL, &inquiry.is_emulated},
	                                             {"scratch", &inquiry.scratch, NULL},
	                                             {"isolate", NULL, &inquiry.isolates},
	                                             {"lacks", &lacks, NULL},
	                                             {"timeout", &timeout, NULL},
	                                             {0}});
	if (!inquiry.modules || !inquiry.scratch || !*inquiry.oracle)
		die("needs --modules, --scratch and an oracle; try --help");
	if (mkdir(inquiry.scratch, 0777) && errno != EEXIST)
		die_of_errno(inquiry.scratch);
	inquiry.lacks_bounds_checks = strstr(lacks, "bounds-checks");
	plan_read(&inquiry.plan, format("%s/plan", inquiry.modules));
	read_matters(&inquiry, format("%s/directives", inquiry.modules));
	form_groups(&inquiry);
	inquiry.timeout = oracle_timeout(&inquiry, timeout);

	if (inquiry.groups.count) {
		struct result *plain = ask_in_worlds(&inquiry);
		take_first_answers(&inquiry, plain);
		inquiry.timeout = timeout;
		try_refusing_growth(&inquiry, plain);
		try_torn_stores(&inquiry);
		try_other_nans(&inquiry);
		try_a_shallow_stack(&inquiry);
		withhold_weak_opinions(&inquiry);
	}
	bool contradicts_script = false;
	FOR_EACH (step, inquiry.plan.steps) {
		const struct matter *matter = &inquiry.matters[step->number];
		struct result opinion = opinion_on(matter);
		contradicts_script |= matter->is_asked && ran_code(matter->compiler.outcome) &&
		                      is_wasm_ending(opinion.outcome) && !opinion.freedom &&
		                      matter->script_applies && !satisfies(opinion, matter->expected);
		result_write(stdout, &opinion);
	}
	close_file(stdout, "records");
	return contradicts_script && !inquiry.isolates ? EXIT_DIFFERENT : 0;
}
