/* oracle-consult: reads a compiler's results; writes the oracle's opinion on those in question. */
#include "blame/oracle-consult/consultation.h"
#include "lib/base/child.h"

#include <errno.h>
#include <sys/stat.h>

static const char usage[] =
    "usage: oracle-consult --oracles FILE --modules FOLDER --scratch FOLDER [OPTIONS] <RESULTS\n"
    "Puts each result that is wrong or in doubt to the oracle, with the history that the compiler's\n"
    "code had, and finds what the spec leaves open. Prints results for diff-verdict --oracle.\n"
    "Exits with 1 if the oracle contradicts the script where isolation might mend that.\n" ORACLE_LIST_USAGE
    "  --modules FOLDER   has the script's directives and plan too\n"
    "  --scratch FOLDER   is created, and takes the oracle's plans and modules\n"
    "  --emulated         the code ran under QEMU\n"
    "  --isolate          the results are of a run with that flag\n"
    "  --lacks WORDS      with bounds-checks among them, an access out of bounds may do anything\n"
    "  --timeout SECONDS  that the compiler's code had for one step (10)\n";

/* An interpreter is slower than machine code. */
static const double ORACLE_SECONDS = 60;

static void read_steps(struct consultation *consultation, const char *directives)
{
	struct reader script = reader_open(directives), results = reader_open(NULL);
	consultation->steps = allocate(consultation->plan.steps.count + 1, sizeof *consultation->steps);
	FOR_EACH (step, consultation->plan.steps) {
		struct directive directive;
		if (!directive_next(&script, &directive) || directive.number != step->number ||
		    !is_expectation(directive.expected))
			die_at(script.name, script.line, "directive %" PRIu32 " is missing", step->number);
		struct result result = result_of(&results, step->number);
		result.detail = duplicate(result.detail);
		consultation->steps[step->number] = (struct checked_step){
		    .step = step,
		    .expected = duplicate(directive.expected),
		    .compiler = result,
		    .oracle = {step->number, OUTCOME_SKIPPED, .detail = NOT_ASKED},
		    .has_crashed = result.outcome == OUTCOME_CRASH && !consultation->lacks_bounds_checks,
		    .is_asked = needs_opinion(result, directive.expected),
		};
	}
}

/* Only groups in which something is asked, and only as far as that. */
static void form_groups(struct consultation *consultation)
{
	size_t count = consultation->plan.steps.count + 1;
	struct group *groups = allocate(count, sizeof *groups);
	uint32_t *last_asked = allocate(count, sizeof *last_asked);
	FOR_EACH (step, consultation->plan.steps)
		if (step->group != EVERY_GROUP && consultation->steps[step->number].is_asked)
			last_asked[step->group] = step->number;
	FOR_EACH (step, consultation->plan.steps)
		if (step->group != EVERY_GROUP && step->number <= last_asked[step->group])
			APPEND(groups[step->group].steps, &consultation->steps[step->number]);
	for (struct group *group = groups; group < groups + count; group++) {
		group->number = (uint32_t)(group - groups);
		survey_modules(consultation, group);
		group->in_next_run = true;
		if (group->steps.count)
			APPEND(consultation->groups, *group);
	}
	free(last_asked);
	free(groups);
}

/* Code that hangs may do so in the oracle too, and then the wait must be short. */
static const char *oracle_timeout(const struct consultation *consultation, const char *timeout)
{
	bool has_hung = false;
	FOR_EACH (step, consultation->plan.steps)
		has_hung |= consultation->steps[step->number].compiler.outcome == OUTCOME_HANG;
	bool is_long = flag_seconds("timeout", timeout) > ORACLE_SECONDS;
	return has_hung || is_long ? timeout : format("%g", ORACLE_SECONDS);
}

/* A link error does too, since code may have grown what is imported. */
static bool rests_on_code(struct result result)
{
	return ran_code(result.outcome) || result.outcome == OUTCOME_UNLINKABLE;
}

static void take_first_answers(struct consultation *consultation, const struct result *answers)
{
	FOR_EACH (group, consultation->groups) {
		FOR_EACH (item, group->steps) {
			struct checked_step *checked = *item;
			checked->oracle = answers[checked->step->number];
			checked->script_applies =
			    !is_in_doubt(&checked->compiler) || satisfies(checked->oracle, checked->expected);
			bool is_right = checked->script_applies
			                    ? satisfies(checked->compiler, checked->expected)
			                    : results_agree(checked->compiler, checked->oracle);
			checked->is_wrong = !is_right;
			checked->is_disputed =
			    checked->is_asked && !is_right && !is_in_doubt(&checked->oracle) &&
			    rests_on_code(checked->compiler) && rests_on_code(checked->oracle) &&
			    !crashed_or_hung(checked->oracle.outcome);
		}
		allow_for_both(consultation, group, answers, NO_FREEDOM);
	}
}

static bool rests_on_oracle_alone(const struct checked_step *checked)
{
	return is_unexplained(checked) && !checked->script_applies;
}

static bool contradicts_a_pass(const struct checked_step *checked)
{
	return rests_on_oracle_alone(checked) && satisfies(checked->compiler, checked->expected);
}

/* The one value that the script or the oracle gives may be just one of those that are allowed. */
static bool may_be_relaxed(const struct checked_step *checked)
{
	bool lists_choices = checked->script_applies && strchr(checked->expected, '|');
	return is_unexplained(checked) && !lists_choices && is_wasm_ending(checked->compiler.outcome);
}

/* The oracle's word stands in for the script's only where nothing casts doubt on it. */
static void withhold_weak_opinions(struct consultation *consultation)
{
	FOR_EACH (group, consultation->groups) {
		group->choices = (struct probes){0};
		FOR_EACH (checked, group->steps)
			if (group->effects & OPEN_RESULT && may_be_relaxed(*checked))
				withhold(*checked, "relaxed instructions have several results");
			else if (is_unexplained(*checked) && group->refuses_rewriting)
				withhold(*checked, "the oracle cannot try the other choices that the spec allows");
	}
	if (!select_groups(consultation, 0, contradicts_a_pass))
		return;
	struct result *answers = rerun_whole_script(consultation);
	FOR_EACH (step, consultation->plan.steps) {
		struct checked_step *checked = &consultation->steps[step->number];
		if (contradicts_a_pass(checked) &&
		    !agrees_with_script(consultation, checked, answers[step->number]))
			withhold(checked,
			         "the oracle differs from the script, with the script's own history too");
	}
	free(answers);
}

static struct result opinion_on(const struct checked_step *checked)
{
	struct result opinion = checked->oracle;
	if (checked->is_disputed && checked->of_compiler.freedom == FREEDOM_UNCHECKED)
		opinion.freedom = FREEDOM_UNCHECKED;
	else if (checked->is_disputed && !is_unexplained(checked))
		opinion.freedom = checked->of_compiler.freedom ? checked->of_compiler.freedom
		                                               : checked->of_script.freedom;
	return opinion;
}

static bool contradicts_script(const struct checked_step *checked, struct result opinion)
{
	return checked->is_asked && checked->script_applies && ran_code(checked->compiler.outcome) &&
	       is_wasm_ending(opinion.outcome) && !opinion.freedom &&
	       !satisfies(opinion, checked->expected);
}

static void consult(struct consultation *consultation, const char *timeout)
{
	if (mkdir(consultation->scratch, 0777) && errno != EEXIST)
		die_of_errno(consultation->scratch);
	const char *first_timeout = consultation->timeout = oracle_timeout(consultation, timeout);
	struct result *first_answers = run_first(consultation);
	take_first_answers(consultation, first_answers);
	consultation->timeout = timeout;
	try_refusing_growth(consultation, first_answers);
	try_torn_stores(consultation);
	try_other_nans(consultation);
	try_a_shallow_stack(consultation);
	withhold_weak_opinions(consultation);
	consultation->timeout = first_timeout;
	confirm_opinions(consultation, first_answers);
	free(first_answers);
}

int main(int argc, char **argv)
{
	static struct consultation consultation;
	const char *oracles = NULL, *graded = "", *lacks = "", *timeout = "10";
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"oracles", &oracles, NULL},
	                            {"graded", &graded, NULL},
	                            {"modules", &consultation.modules, NULL},
	                            {"scratch", &consultation.scratch, NULL},
	                            {"emulated", NULL, &consultation.is_emulated},
	                            {"isolate", NULL, &consultation.isolates},
	                            {"lacks", &lacks, NULL},
	                            {"timeout", &timeout, NULL},
	                            {0}});
	if (!oracles || !consultation.modules || !consultation.scratch)
		die("needs --oracles, --modules and --scratch; try --help");
	consultation.oracles = oracle_list_read(oracles, graded);
	consultation.lacks_bounds_checks = strstr(lacks, "bounds-checks");
	plan_read(&consultation.plan, format("%s/plan", consultation.modules));
	read_steps(&consultation, format("%s/directives", consultation.modules));
	form_groups(&consultation);
	if (consultation.groups.count)
		consult(&consultation, timeout);

	bool has_contradiction = false;
	FOR_EACH (step, consultation.plan.steps) {
		const struct checked_step *checked = &consultation.steps[step->number];
		struct result opinion = opinion_on(checked);
		has_contradiction |= contradicts_script(checked, opinion);
		result_write(stdout, &opinion);
	}
	close_file(stdout, "records");
	return has_contradiction && !consultation.isolates ? EXIT_DIFFERENT : 0;
}
