/* wast-reduce: reads a script's records; writes a small script that shows the bug of one directive.
 */
#include "findings/lib/probe.h"
#include "findings/lib/sweep.h"
#include "findings/lib/switches.h"
#include "findings/wast-reduce/print.h"
#include "findings/wast-reduce/reduce.h"
#include "lib/wasm/instrument/instrument.h"

static const char usage[] =
    "usage: wast-reduce --modules FOLDER OPTIONS --trials N -- COMMAND...\n"
    "Shrinks a directive that is miscompiled or crashes the compiler, with what it needs, and prints\n"
    "that as a script with the oracle's results as expectations. It is the last that is graded.\n" EXCERPT_USAGE
        LANE_USAGE "  --trials N        try no more candidates than this\n"
    "  --keep-symptom    even where a trap, or the lack of one, only shows that a value is wrong\n"
    "  --cure FILE       what failure-probe has written for this directive, if it has been there\n"
    "  --final-cure FILE gets the same for the script that is printed\n"
    "  --findings NAMES  earlier ones, each with a NAME/reduced.shape, and with commas between.\n"
    "                    If the script comes to need the same as one, print only that name.\n"
    "  --suspects NAMES  the same for findings of one operator. If the script passes with the values\n"
    "                    that such an operator should give in its place, print only that name.\n"
    "  --wasm2wat FILE, --wasm-tools FILE\n"
    "                    to print modules as text. What neither can print stays binary\n"
    "Exits with 0, with 1 if the script shows no bug, or with 3 if an earlier finding explains it.\n";

enum { EXIT_EXPLAINED = 3 };

struct options {
	struct excerpt_choice choice;
	struct lane_flags lane;
	const char *trials, *cure, *final_cure, *findings, *suspects, *wasm2wat, *wasm_tools;
	bool keeps_symptom;
};

static earlier_findings read_findings(const char *names)
{
	earlier_findings findings = {0};
	for (char *rest = duplicate(names), *name; (name = next_word(&rest, ','));) {
		struct earlier_finding finding = {.name = name};
		if (!shape_read(format("%s/reduced.shape", name), &finding.shape))
			die("%s has no shape", name);
		APPEND(findings, finding);
	}
	return findings;
}

/* The spec lets these give one of several results, and the oracle shows only its own. */
static bool has_relaxed(const struct excerpt *script)
{
	struct excerpt needed = excerpt_copy(script);
	sweep(&needed, EVERYTHING);
	bool has_any = effects_of_script(&needed) & OPEN_RESULT;
	excerpt_free(&needed);
	return has_any;
}

static struct excerpt without(const struct excerpt *script, const char *suspects)
{
	struct draft draft = {.script = excerpt_copy(script)};
	FOR_EACH (entry, *script)
		for (uint32_t function = 0; open_module(&draft, entry->number) &&
		                            function < count_parts(draft.module, KIND_FUNCTION);
		     function++) {
			if (!open_function(&draft, function))
				continue;
			for (uint32_t place = (uint32_t)draft.body.code.count; place--;)
				if (!draft.body.expressions[place].is_cut &&
				    has_word(suspects, draft.body.code.at[place].operation->name))
					take_out(&draft, place);
			draft.has_changed = commit(&draft.body);
		}
	close_module(&draft);
	return draft.script;
}

/* The first whose absence, with that of those before it, makes the script pass. Or NULL. */
static const struct earlier_finding *find_culprit(const struct reduction *first,
                                                  earlier_findings suspects)
{
	if (!suspects.count)
		return NULL;
	LIST(struct trial) trials = {0};
	struct text absent = {0};
	trace_values(&first->trial.script);
	FOR_EACH (suspect, suspects) {
		add_word(&absent, suspect->shape.operators);
		APPEND(trials, (struct trial){.script = without(&first->trial.script, absent.data)});
	}
	run_trials(trials.at, trials.count, first->cure.needs);
	for (size_t i = 0; i < trials.count; i++)
		if (passes(&trials.at[i]))
			return &suspects.at[i];
	return NULL;
}

static bool shows_bug_alone(struct trial *trial, const char *switches)
{
	do
		answer_trials(trial, 1);
	while (trial->fate == ENDLESS && raise_budget());
	confirm_trials(trial, 1, switches);
	return shows_bug(trial) &&
	       (trial->verdict.kind == COMPILER_CRASH || !has_relaxed(&trial->script));
}

/* Its cure is unknown if it shows no bug. */
static struct reduction first_trial(struct options options)
{
	struct reduction first = {.trial.script = excerpt_read(options.choice), .cure = UNKNOWN_CURE};
	if (!can_be_edited(&first.trial.script))
		return first;
	struct cure probed;
	if (options.cure && cure_read(options.cure, &probed) && probed.is_known) {
		/* failure-probe has seen it fail without what no action needs. */
		struct trial swept = {.script = excerpt_copy(&first.trial.script)};
		sweep_for_action(&swept.script);
		if (shows_bug_alone(&swept, probed.needs))
			return (struct reduction){swept, probed, NULL};
	}
	const char *switches = switches_asked(options.choice.folder, options.lane.engine);
	if (shows_bug_alone(&first.trial, switches))
		first.cure = cure_of(&first.trial, switches);
	return first;
}

/*
 * Each candidate that hangs costs a whole time limit. So loops and calls get a budget, which right
 * code stays within. If wrong code then traps, that is reduced instead.
 */
static struct reduction without_hang(struct reduction first)
{
	enum { BUDGET = 50000 };
	if (first.trial.verdict.symptom != SYMPTOM_HANG)
		return first;
	struct trial bounded = {.script = excerpt_copy(&first.trial.script)};
	FOR_EACH (entry, bounded.script) {
		struct text binary = instrumented_binary(
		    text_bytes(&entry->binary),
		    (struct probes){.budget = BUDGET, .is_unreachable_when_spent = true});
		if (binary.size) {
			free(entry->binary.data);
			entry->binary = binary;
		}
	}
	if (!shows_bug_alone(&bounded, first.cure.needs) ||
	    bounded.verdict.symptom != SYMPTOM_STRAY_TRAP)
		return first;
	struct cure cure = cure_of(&bounded, first.cure.needs);
	return cure.is_known && share_a_cure(&cure, &first.cure)
	           ? (struct reduction){bounded, cure, NULL}
	           : first;
}

/*
 * A call that traps where it should not, or the reverse, leaves the wrong state. If a reduced
 * script needs such a call, that is the failure to report. Its cure is unknown if there is none.
 */
static struct reduction earlier_wrong_ending(const struct reduction *reduced)
{
	enum { MOST_ENTRIES = 8 };
	const struct excerpt *script = &reduced->trial.script;
	for (size_t count = 1; count < script->count && script->count <= MOST_ENTRIES; count++) {
		if (script->at[count - 1].action != ACTION_INVOKE)
			continue;
		struct trial start = {.script = excerpt_copy(script)};
		excerpt_shorten(&start.script, count);
		if (shows_bug_alone(&start, reduced->cure.needs) &&
		    start.verdict.symptom != SYMPTOM_WRONG_VALUE && !is_wild(start.verdict.symptom))
			return (struct reduction){start, cure_of(&start, reduced->cure.needs), NULL};
		free_trial(&start);
	}
	return (struct reduction){.cure = UNKNOWN_CURE};
}

static struct reduction reduce_to_cause(struct reduction first, earlier_findings findings,
                                        struct limits limits)
{
	struct reduction result = reduce(without_hang(first), findings, limits);
	if (result.reached || !limits.trials)
		return result;
	struct reduction cause = earlier_wrong_ending(&result);
	if (!cause.cure.is_known || !share_a_cure(&cause.cure, &result.cure))
		return result;
	/* The lack of a trap may be a security matter, which a wrong value would hide. */
	limits.keeps_symptom |= cause.trial.verdict.symptom != SYMPTOM_STRAY_TRAP;
	return reduce(cause, (earlier_findings){0}, limits);
}

static int reduce_script(struct options options)
{
	struct reduction result = first_trial(options);
	if (!result.cure.is_known)
		return EXIT_DIFFERENT;
	result.reached = find_culprit(&result, read_findings(options.suspects));
	if (!result.reached)
		result = reduce_to_cause(
		    result, read_findings(options.findings),
		    (struct limits){flag_number("trials", options.trials), options.keeps_symptom});
	if (result.reached) {
		puts(result.reached->name);
		return EXIT_EXPLAINED;
	}
	print_reduced(&result, (struct printing){options.wasm2wat, options.wasm_tools,
	                                         format("%s.wasm", options.lane.trial)});
	if (options.final_cure)
		cure_save(options.final_cure, &result.cure);
	return 0;
}

int main(int argc, char **argv)
{
	struct options options = {.findings = "", .suspects = ""};
	char **command = parse_flags(argc, argv, usage,
	                             (struct flag[]){EXCERPT_FLAGS(options.choice),
	                                             LANE_FLAGS(options.lane),
	                                             {"trials", &options.trials, NULL},
	                                             {"keep-symptom", NULL, &options.keeps_symptom},
	                                             {"cure", &options.cure, NULL},
	                                             {"final-cure", &options.final_cure, NULL},
	                                             {"findings", &options.findings, NULL},
	                                             {"suspects", &options.suspects, NULL},
	                                             {"wasm2wat", &options.wasm2wat, NULL},
	                                             {"wasm-tools", &options.wasm_tools, NULL},
	                                             {0}});
	if (!options.trials)
		die("needs --trials; try --help");
	probes_start(options.lane, command);
	int status = reduce_script(options);
	close_file(stdout, "the script");
	return status;
}
