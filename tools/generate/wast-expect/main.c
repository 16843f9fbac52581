/* wast-expect: reads a script of bare actions and the oracle's results; writes it with assertions.
 */
#include "generate/wast-expect/samples.h"
#include "lib/record/calls.h"
#include "lib/record/plan.h"
#include "lib/record/trap.h"
#include "lib/script/assertion.h"
#include "lib/wasm/host/encode.h"

static const char usage[] =
    "usage: wast-expect --modules FOLDER [--or-bare] SCRIPT <RESULTS\n"
    "Prints the script, with each bare action and module made an assertion of its canonical result.\n"
    "All else is copied. The folder holds the script's modules, 'directives' and 'plan'.\n"
    "Every bit is expected, but for those that the first two options leave open.\n"
    "  --open-nans FILE  numbers the invokes, from 1, whose NaNs are expected as nan:arithmetic\n"
    "  --samples FOLDER  has the results 1, 2, ... of runs in which computed NaNs had other signs and\n"
    "               payloads. The bits that differ between those are left open\n"
    "  --name NAME  of the script, for messages\n"
    "  --traps FILE gets a record for each bare call that does not return, with the name --script\n"
    "  --or-bare    leave an action bare if the oracle has no answer for it, which is else an error\n";

static bool is_bare(const struct directive *directive)
{
	return same(directive->expected, "success") && directive->action != ACTION_REGISTER;
}

static struct wasm_types result_types(const char *folder, const struct step *step)
{
	static struct map modules;
	static enum value_type of_global;
	if (!uses_export(step->action) || !strstr(step->result_types, "ref"))
		return (struct wasm_types){0};
	const char *name = step->instance->module;
	if (!map_get(&modules, name))
		map_set(&modules, name, load_module(folder, name, NULL));
	const struct wasm_module *module = map_get(&modules, name);
	if (step->action == ACTION_INVOKE)
		return wasm_signature_of(module, step->function)->results;
	of_global = wasm_entity(module, KIND_GLOBAL, module->exports.at[step->export].index)->type;
	return (struct wasm_types){.at = &of_global, .count = 1};
}

/* The list is in ascending order. */
static enum nans nans_of_next_invoke(struct reader *open_invokes)
{
	static uint32_t number, next_open;
	if (++number > next_open)
		next_open = record_next(open_invokes, 1) ? record_number(open_invokes, 0) : UINT32_MAX;
	return number == next_open ? OPEN_NANS : EXACT_NANS;
}

/* The result to expect, whose detail may be patterns. */
static struct result next_answer(sample_list samples, const struct directive *directive,
                                 const char *name)
{
	bool are_alike = true;
	FOR_EACH (sample, samples) {
		sample->result = result_of(&sample->results, directive->number);
		are_alike &= sample->result.outcome == samples.at->result.outcome;
	}
	struct result answer = samples.at->result;
	if (samples.count > 1 && are_alike && answer.outcome == OUTCOME_RETURN)
		answer.detail = pattern_of_samples(samples);
	if (is_bare(directive) && is_answer(&samples.at->result) && (!are_alike || !answer.detail))
		die_at(name, directive->line,
		       "nothing can be expected here, since how this call ends, or much "
		       "of memory, depends on the sign or payload of a computed NaN");
	return answer;
}

struct traps {
	const char *script;
	LIST(struct bare_trap_record) all;
	bool is_last; /* the last bare action was one of them */
};

/* proc_exit ends a call as a trap, which only the next look tells from a real one. */
static void note_trap(struct traps *traps, const struct directive *directive, struct result result)
{
	if (directive->action == ACTION_EFFECTS && traps->is_last &&
	    strstr(result.detail, ".proc_exit(0)"))
		traps->all.count--;
	traps->is_last = directive->action == ACTION_INVOKE && result.outcome != OUTCOME_RETURN;
	if (traps->is_last)
		APPEND(traps->all,
		       (struct bare_trap_record){traps->script, directive->line, duplicate(directive->name),
		                                 result.outcome == OUTCOME_TRAP
		                                     ? duplicate(trap_wording(result.detail))
		                                     : "an exception"});
}

static void write_traps(const struct traps *traps, const char *path)
{
	FILE *out = create_file(path);
	FOR_EACH (trap, traps->all)
		bare_trap_write(out, *trap);
	close_file(out, path);
}

int main(int argc, char **argv)
{
	const char *folder = NULL, *name = NULL, *sample_folder = NULL, *open_nans = NULL,
	           *traps_path = NULL;
	static struct traps traps = {.script = ""};
	bool may_stay_bare = false;
	char **operands = parse_flags(argc, argv, usage,
	                              (struct flag[]){{"modules", &folder, NULL},
	                                              {"name", &name, NULL},
	                                              {"samples", &sample_folder, NULL},
	                                              {"open-nans", &open_nans, NULL},
	                                              {"traps", &traps_path, NULL},
	                                              {"script", &traps.script, NULL},
	                                              {"or-bare", NULL, &may_stay_bare},
	                                              {0}});
	if (!folder || !operands[0])
		die("needs --modules and a script; try --help");
	static struct plan plan;
	static struct text script, out;
	plan_read(&plan, format("%s/plan", folder));
	script = read_file(operands[0]);

	struct reader in = reader_open(format("%s/directives", folder));
	name = name ? name : operands[0];
	sample_list samples = {0};
	APPEND(samples, (struct sample){.results = reader_open(NULL)});
	for (char *path;
	     sample_folder && file_exists(path = format("%s/%zu", sample_folder, samples.count));)
		APPEND(samples, (struct sample){.results = reader_open(path)});
	struct reader open_invokes = reader_open(open_nans ? open_nans : "/dev/null");
	size_t copied = 0;
	for (struct directive directive; directive_next(&in, &directive);) {
		struct result result = next_answer(samples, &directive, name);
		enum nans nans =
		    directive.action == ACTION_INVOKE ? nans_of_next_invoke(&open_invokes) : EXACT_NANS;
		struct span span = directive.span;
		if (span.from < copied || span.to < span.from || span.to > script.size ||
		    !directive.number || directive.number > plan.steps.count)
			die_at(in.name, in.line, "this directive is not of %s", operands[0]);
		if (!is_bare(&directive) || (may_stay_bare && !is_answer(&result)))
			continue;
		if (result.outcome == OUTCOME_MISTAKE)
			die_at(name, directive.line, "%s", result.detail);
		if (!is_answer(&result))
			die_at(name, directive.line, "the oracle cannot say what this should give (%s%s%s)",
			       outcome_names[result.outcome], *result.detail ? ": " : "", result.detail);
		if (traps_path)
			note_trap(&traps, &directive, result);

		text_add(&out, script.data + copied, span.from - copied);
		put_assertion(&out, (struct bytes){(uint8_t *)script.data + span.from, span.to - span.from},
		              &result, result_types(folder, &plan.steps.at[directive.number - 1]), nans);
		copied = span.to;
	}
	reader_end(&samples.at->results);
	if (traps_path)
		write_traps(&traps, traps_path);
	text_add(&out, script.data + copied, script.size - copied);
	fwrite(out.data, 1, out.size, stdout);
	close_file(stdout, "the script");
	return 0;
}
