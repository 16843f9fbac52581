/* One run of the oracle, on a plan and modules that are made for it. */
#include "blame/oracle-consult/consultation.h"
#include "lib/wasm/host/encode.h"

void survey_modules(const struct consultation *consultation, struct group *group)
{
	static struct map modules;
	FOR_EACH (checked, group->steps) {
		const char *name = (*checked)->step->module;
		if (!*name || (*checked)->step->action != ACTION_INSTANTIATE)
			continue;
		if (!map_get(&modules, name))
			map_set(&modules, name, load_module(consultation->modules, name, NULL));
		const struct wasm_module *module = map_get(&modules, name);
		group->effects |= module ? effects_in(module) : 0;
		group->stores_vectors |= module && has_instruction(module, OP_V128_STORE);
	}
}

static bool changes_nothing(struct probes choices)
{
	return !choices.refused_grows && choices.nan_pattern == NANS_AS_THEY_COME &&
	       !choices.is_shallow && !choices.tears_stores;
}

/* Gives the step a module in the scratch folder. */
static void place_module(const struct consultation *consultation, struct group *group,
                         struct step *step)
{
	char *source = format("%s/%s.wasm", consultation->modules, step->module);
	struct text binary = read_file(source), rewritten = {0};
	if (step->action == ACTION_INSTANTIATE && !changes_nothing(group->choices)) {
		rewritten = instrumented_binary(text_bytes(&binary), group->choices);
		group->refuses_rewriting |= !rewritten.size;
	}
	step->module = format("rewritten%" PRIu32, step->number);
	char *path = format("%s/%s.wasm", consultation->scratch, step->module);
	write_file(path, text_bytes(rewritten.size ? &rewritten : &binary));
	free(path);
	free(source);
	free(binary.data);
	free(rewritten.data);
}

/* A step that only reads is evidence too, of which grows were granted. */
static bool is_run(const struct checked_step *checked, const struct group *group,
                   bool is_whole_script)
{
	const struct step *step = checked->step;
	if (checked->oracle.outcome == OUTCOME_HANG)
		return false;
	if (checked->is_asked || step->action == ACTION_REGISTER)
		return true;
	if (!is_whole_script && !ended_cleanly(checked->compiler.outcome))
		return false;
	return step->action == ACTION_INSTANTIATE || step->writes_state ||
	       (step->reads_state && group->effects & GROWS);
}

/* The oracle always isolates, so this is how a step's writes are undone. */
static bool is_undone(const struct consultation *consultation, const struct checked_step *checked,
                      bool is_whole_script)
{
	return (consultation->isolates && checked->step->is_assertion) ||
	       (!is_whole_script && !ended_cleanly(checked->compiler.outcome));
}

/* The caller frees its steps. */
static struct question question_for(const struct consultation *consultation, bool is_whole_script)
{
	static const char *flags[] = {"--advise", "--isolate", "--timeout", NULL, NULL};
	flags[COUNT(flags) - 2] = consultation->timeout;
	struct step *steps = allocate(consultation->plan.steps.count + 1, sizeof *steps);
	FOR_EACH (step, consultation->plan.steps)
		steps[step->number - 1] = left_out(*step);
	bool rewrites = false;
	FOR_EACH (group, consultation->groups)
		rewrites |= group->in_next_run && !changes_nothing(group->choices);
	FOR_EACH (group, consultation->groups)
		for (size_t i = 0; group->in_next_run && i < group->steps.count; i++) {
			const struct checked_step *checked = group->steps.at[i];
			struct step *step = &steps[checked->step->number - 1];
			if (!is_run(checked, group, is_whole_script))
				continue;
			*step = *checked->step;
			/* To undo a step costs a new engine, and nothing would see the last one's writes. */
			step->is_assertion =
			    i + 1 < group->steps.count && is_undone(consultation, checked, is_whole_script);
			if (rewrites && *step->module)
				place_module(consultation, group, step);
		}
	return (struct question){.steps = steps,
	                         .count = consultation->plan.steps.count,
	                         .modules = rewrites ? consultation->scratch : consultation->modules,
	                         .scratch = consultation->scratch,
	                         .flags = flags,
	                         .wants_deep_stack = true};
}

/* Whether the oracle is left with other writes than the compiler's code was. */
static bool oracle_state_diverges(const struct consultation *consultation,
                                  const struct group *group, const struct checked_step *checked,
                                  struct result answer)
{
	const struct step *step = checked->step;
	if (!step->writes_state)
		return false;
	if (step->action == ACTION_INSTANTIATE && crashed_or_hung(checked->compiler.outcome))
		return step->import_count; /* an instantiation cannot be undone */
	if (is_undone(consultation, checked, false))
		return false;
	return checked->oracle.outcome == OUTCOME_HANG ||
	       (is_exhaustion(answer) && !is_exhaustion(checked->compiler) &&
	        !group->choices.is_shallow);
}

static void doubt_after_divergence(const struct consultation *consultation,
                                   const struct group *group, struct result *answers)
{
	const struct step *divergence = NULL;
	FOR_EACH (checked, group->steps) {
		const struct step *step = (*checked)->step;
		struct result *answer = &answers[step->number];
		if (divergence && step->reads_state) {
			answer->cause = CAUSE_NOT_RUN;
			answer->cause_line = divergence->line;
		} else if (oracle_state_diverges(consultation, group, *checked, *answer)) {
			divergence = step;
		}
	}
}

static bool refuses_rewriting(const struct group *group, const struct result *answers)
{
	FOR_EACH (checked, group->steps) {
		enum outcome now = answers[(*checked)->step->number].outcome;
		if ((*checked)->step->action == ACTION_INSTANTIATE &&
		    (*checked)->oracle.outcome == OUTCOME_RETURN && is_untried(now) &&
		    now != OUTCOME_SKIPPED)
			return !changes_nothing(group->choices);
	}
	return false;
}

static struct result *review(struct consultation *consultation, struct question question,
                             struct result *answers)
{
	FOR_EACH (group, consultation->groups)
		if (group->in_next_run) {
			doubt_after_divergence(consultation, group, answers);
			group->refuses_rewriting |= refuses_rewriting(group, answers);
		}
	free((void *)question.steps);
	return answers;
}

struct result *run_first(struct consultation *consultation)
{
	struct question question = question_for(consultation, false);
	return review(consultation, question,
	              ask_oracles(&consultation->oracles, question, &consultation->assignments));
}

struct result *rerun_on(struct consultation *consultation, const struct assignment *oracles)
{
	struct question question = question_for(consultation, false);
	return review(consultation, question, ask_assigned(question, oracles));
}

struct result *rerun_with_choices(struct consultation *consultation)
{
	return rerun_on(consultation, consultation->assignments);
}

struct result *rerun_whole_script(struct consultation *consultation)
{
	struct question question = question_for(consultation, true);
	struct result *answers = ask_assigned(question, consultation->assignments);
	free((void *)question.steps);
	return answers;
}
