/* output-exec: reads a plan; has the oracles run it on an optimiser's output, and writes raw
 * results.
 */
#include "grade/output-exec/relink.h"
#include "lib/base/child.h"
#include "lib/oracle/client.h"
#include "lib/record/expectation.h"
#include "lib/record/trap.h"

static const char usage[] =
    "usage: output-exec --oracles FILE --modules FOLDER --outputs FOLDER [OPTIONS] <PLAN\n"
    "Runs each step on the modules that an optimiser wrote. The inputs are run too, to tell what is\n"
    "the oracle's doing and which kind of trap each one stands for. Prints:\n"
    "  number outcome detail cause place first-attempt freedom doubt\n" ORACLE_LIST_USAGE
    "  --outputs FOLDER   has NAME.wasm for each module, and the records `compiled`\n"
    "  --isolate          undo what each assertion changes\n"
    "  --screen           ask no second oracle, and try a hang only once\n"
    "  --only NUMBER      print only this step's result\n"
    "  --timeout SECONDS  for one step of an input (10). An output gets four times as long\n"
    "  --timer COMMAND    is not used, since the input is the measure\n";

enum { OUTPUT_PATIENCE = 4 };

static bool has_run_out_of_stack(struct result result)
{
	return result.outcome == OUTCOME_UNSUPPORTED && same(result.detail, ORACLE_STACK_IS_SMALL);
}

static bool is_plain_trap(struct result result)
{
	return result.outcome == OUTCOME_TRAP && !is_exhaustion(result);
}

static bool has_ended(struct result result)
{
	return is_wasm_ending(result.outcome) || result.outcome == OUTCOME_ACCEPTED ||
	       result.outcome == OUTCOME_UNLINKABLE;
}

/* WABT calls unsupported whatever it cannot load. A feature that it lacks comes with a doubt. */
static bool is_refused(const struct step *step, struct result output)
{
	bool is_of_module = offers_module(step->action) || output.cause == CAUSE_MODULE;
	return output.outcome == OUTCOME_DECLINED ||
	       (output.outcome == OUTCOME_UNSUPPORTED && is_of_module && !*output.doubt);
}

/* What the oracle made of the output, as far as that is the optimiser's doing. */
static struct result in_the_light_of(const struct step *step, struct result input,
                                     struct result output)
{
	bool has_crashed = output.outcome == OUTCOME_CRASH || output.outcome == OUTCOME_COMPILER_CRASH;
	if (!has_ended(input)) {
		if (has_crashed || output.outcome == OUTCOME_DECLINED || output.outcome == OUTCOME_HANG) {
			output.outcome = OUTCOME_UNSUPPORTED;
			output.detail = format("the oracle cannot run the input either: %s", output.detail);
		} else if (is_plain_trap(output)) {
			output.detail = "";
		}
	} else if (output.cause == CAUSE_MODULE) {
		if (has_crashed || is_refused(step, output)) {
			output.outcome = OUTCOME_SKIPPED;
			output.detail = "it could not be instantiated";
		}
	} else if (has_run_out_of_stack(output)) {
		output.outcome = OUTCOME_TRAP;
		output.detail = "call stack exhausted";
	} else if (is_refused(step, output)) {
		output.outcome = OUTCOME_REFUSED;
		output.detail = format("the output is not valid: %s", output.detail);
	} else if (has_crashed) {
		output.outcome = OUTCOME_CRASH;
		output.doubt = "the oracle crashed on the output";
	} else if (is_exhaustion(input) && ran_code(output.outcome) && !is_exhaustion(output)) {
		output.freedom = FREEDOM_STACK;
	} else if (is_plain_trap(output) && is_plain_trap(input)) {
		output.detail = input.detail;
	}
	return output;
}

static bool are_alike(struct result a, struct result b)
{
	return a.outcome == b.outcome && (a.outcome != OUTCOME_RETURN || same(a.detail, b.detail)) &&
	       is_exhaustion(a) == is_exhaustion(b);
}

struct run {
	struct question question;
	struct assignment *assignments;
	struct result *results;
};

static bool needs_confirming(const struct run *inputs, const struct run *outputs,
                             const struct step *step)
{
	struct result input = inputs->results[step->number], output = outputs->results[step->number];
	return step->group != EVERY_GROUP && has_ended(input) && !is_untried(output.outcome) &&
	       !are_alike(input, output);
}

/* The output may meet a bug of the oracle's that the input does not. */
static void confirm_differences(const struct oracle_list *list, const struct run *inputs,
                                struct run *outputs)
{
	const struct step *steps = outputs->question.steps, *end = steps + outputs->question.count;
	struct assignment *seconds = allocate(outputs->question.count + 1, sizeof *seconds);
	for (const struct step *step = steps; step < end; step++)
		if (needs_confirming(inputs, outputs, step)) {
			struct assignment first = outputs->assignments[step->group];
			seconds[step->group].oracle = confirming_oracle(list, first.oracle, first.features, 0);
		}
	struct result *answers = ask_assigned(outputs->question, seconds);
	for (const struct step *step = steps; step < end; step++) {
		struct result *result = &outputs->results[step->number];
		struct result answer =
		    in_the_light_of(step, inputs->results[step->number], answers[step->number]);
		if (needs_confirming(inputs, outputs, step) && !is_untried(answer.outcome) &&
		    !are_alike(answer, *result))
			result->doubt = format("the oracles %s and %s disagree about the output",
			                       outputs->assignments[step->group].oracle->name,
			                       seconds[step->group].oracle->name);
	}
	free(answers);
	free(seconds);
}

/* Past a number of calls to stand-ins, the rest are a digest, which holds their imports' places. */
static bool differs_only_in_digest(struct result input, struct result output)
{
	const char *rest = strstr(input.detail, "rest:"), *other = strstr(output.detail, "rest:");
	if (!rest || !other || rest - input.detail != other - output.detail)
		return false;
	return !strncmp(input.detail, output.detail, (size_t)(rest - input.detail)) &&
	       same(rest + strcspn(rest, " "), other + strcspn(other, " ")) && !same(rest, other);
}

static struct result final_result(const struct relinked *relinked, const struct run *inputs,
                                  const struct run *outputs, uint32_t number)
{
	if (relinked->settled[number].outcome != OUTCOME_PENDING)
		return relinked->settled[number];
	struct result result = outputs->results[number];
	if (relinked->has_moved_stand_ins && differs_only_in_digest(inputs->results[number], result))
		result.doubt = "so many calls to the host cannot be compared once imports have moved";
	for (uint32_t earlier = 1; result.cause == CAUSE_NOT_RUN && earlier < number; earlier++)
		if (relinked->steps[earlier - 1].line == result.cause_line &&
		    relinked->settled[earlier].outcome == OUTCOME_DECLINED)
			result.cause = CAUSE_DECLINE;
	if (result.outcome == OUTCOME_UNSUPPORTED && *result.remedy)
		result.detail = format("%s; set %s", result.detail, result.remedy);
	if (is_untried(result.outcome))
		result.doubt = result.remedy = NULL;
	return result;
}

static void run_on(const struct oracle_list *list, struct run *run, const char **flags,
                   double seconds)
{
	flags[1] = format("%g", seconds);
	run->question.flags = flags;
	run->question.scratch = "oracles";
	run->results = ask_oracles(list, run->question, &run->assignments);
}

/* An invalid module is never run, and so need not be put to the oracle. */
static struct step *valid_steps(const struct plan *plan)
{
	struct step *steps = allocate(plan->steps.count + 1, sizeof *steps);
	for (size_t i = 0; i < plan->steps.count; i++) {
		struct step step = plan->steps.at[i];
		steps[i] =
		    step.action == ACTION_VALIDATE || step.action == ACTION_LINK ? left_out(step) : step;
	}
	return steps;
}

int main(int argc, char **argv)
{
	static struct run inputs, outputs;
	const char *oracles = NULL, *graded = "", *timeout = "10", *timer = NULL, *only = "0";
	bool isolates = false, screens = false;
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"oracles", &oracles, NULL},
	                            {"graded", &graded, NULL},
	                            {"modules", &inputs.question.modules, NULL},
	                            {"outputs", &outputs.question.modules, NULL},
	                            {"isolate", NULL, &isolates},
	                            {"screen", NULL, &screens},
	                            {"only", &only, NULL},
	                            {"timeout", &timeout, NULL},
	                            {"timer", &timer, NULL},
	                            {0}});
	if (!oracles || !inputs.question.modules || !outputs.question.modules)
		die("needs --oracles, --modules and --outputs; try --help");
	static struct plan plan;
	static struct oracle_list list;
	static struct relinked relinked;
	list = oracle_list_read(oracles, graded);
	plan_read(&plan, NULL);
	plan_read_compiled(&plan, format("%s/compiled", outputs.question.modules));
	relinked = relink_plan(&plan, inputs.question.modules, outputs.question.modules);
	inputs.question.steps = valid_steps(&plan);
	outputs.question.steps = relinked.steps;
	inputs.question.count = outputs.question.count = plan.steps.count;

	const char *flags[5] = {"--timeout"}, **more_flags = flags + 2;
	if (isolates)
		*more_flags++ = "--isolate";
	if (screens)
		*more_flags = "--screen";
	double seconds = flag_seconds("timeout", timeout);
	run_on(&list, &inputs, flags, seconds);
	run_on(&list, &outputs, flags, seconds * OUTPUT_PATIENCE);
	for (uint32_t number = 1; number <= plan.steps.count; number++)
		outputs.results[number] = in_the_light_of(&relinked.steps[number - 1],
		                                          inputs.results[number], outputs.results[number]);
	if (!screens)
		confirm_differences(&list, &inputs, &outputs);

	uint64_t wanted = flag_number("only", only);
	for (uint32_t number = 1; number <= plan.steps.count; number++) {
		struct result result = final_result(&relinked, &inputs, &outputs, number);
		if (!wanted || number == wanted)
			result_write(stdout, &result);
	}
	close_file(stdout, "records");
	return 0;
}
