#include "findings/wast-reduce/search.h"

#include "findings/lib/survey.h"
#include "findings/wast-reduce/measure.h"
#include "lib/base/digest.h"

/* A hang costs a whole time limit, so those are tried one by one and count for more. */
enum { WEIGHT_OF_A_HANG = 25 };

void spend(struct search *search, uint64_t trials)
{
	trials *= has_timed_out(best(search)) ? WEIGHT_OF_A_HANG : 1;
	search->trials_left -= trials < search->trials_left ? trials : search->trials_left;
}

/* A script that has all that a finding needs and no more, and is about as small, would end as that.
 */
static const struct earlier_finding *finding_reached(const struct search *search)
{
	const struct earlier_finding *reached = NULL;
	struct shape shape = shape_of(&best(search)->script);
	FOR_EACH (finding, search->findings)
		if (!reached && need_the_same(&shape, &finding->shape) &&
		    shape.size <= finding->shape.size + finding->shape.size / 2)
			reached = finding;
	shape_free(&shape);
	return reached;
}

void adopt(struct search *search, struct trial trial)
{
	APPEND(search->history, trial);
	search->cost = cost_of(&trial.script);
	search->has_values = false;
	search->reached = finding_reached(search);
	if (search->reached)
		search->trials_left = 0;
}

void go_back(struct search *search, size_t steps)
{
	for (; steps && search->history.count > 1; steps--)
		free_trial(&search->history.at[--search->history.count]);
	search->cost = cost_of(&best(search)->script);
	search->has_values = false;
}

void apply_guards(const struct search *search, const struct trial *trials, size_t count,
                  bool *works)
{
	struct trial *copies = allocate(count, sizeof *copies);
	FOR_EACH (guard, search->guards) {
		for (size_t i = 0; i < count; i++)
			copies[i] = works[i] ? trials[i] : (struct trial){.fate = INVALID};
		char *switches = format("%s %s", search->switches, guard->word);
		grade_trials(copies, count, switches);
		free(switches);
		for (size_t i = 0; i < count; i++)
			works[i] &= passes(&copies[i]) == guard->must_cure;
	}
	free(copies);
}

static struct digest digest_of_script(const struct excerpt *script)
{
	struct sha256_ctx context;
	sha256_init(&context);
	FOR_EACH (entry, *script) {
		digest_part(&context,
		            entry->binary.size ? text_bytes(&entry->binary) : bytes_of(entry->name));
		digest_part(&context, bytes_of(entry->arguments));
	}
	return digest_end(&context);
}

bool is_new(struct search *search, const struct excerpt *script)
{
	return map_add(&search->tried, digest_of_script(script).hex);
}

static bool has_other_constructs(const struct search *search, const struct excerpt *script)
{
	char *own = constructs_of(script);
	bool has_other = !has_words(search->constructs, own);
	free(own);
	return has_other;
}

/* Takes the script, and adds it to the batch if it is worth a trial. */
static void offer(struct search *search, struct excerpt script, struct edit edit)
{
	struct batch *batch = &search->batch;
	sweep(&script, search->sweeps);
	struct digest digest = digest_of_script(&script);
	const struct trial *twin = map_get(&batch->trials_by_digest, digest.hex);
	if (twin)
		APPEND(batch->twins, (struct twin){edit, (size_t)(twin - batch->trials)});
	if (twin || cost_of(&script) >= search->cost || has_other_constructs(search, &script) ||
	    !map_add(&search->tried, digest.hex)) {
		excerpt_free(&script);
		return;
	}
	spend(search, 1);
	map_set(&batch->trials_by_digest, digest.hex, &batch->trials[batch->count]);
	batch->trials[batch->count] = (struct trial){.script = script};
	batch->edits[batch->count++] = edit;
}

/* Where the right result has stayed, a wrong one that has not may come from another bug. */
static bool has_drifted(const struct trial *trial, const struct trial *model, struct edit edit)
{
	return edit.kind && edit.kind->manner == KEEPS_VALUES &&
	       trial->verdict.symptom == SYMPTOM_WRONG_VALUE &&
	       same(trial->verdict.expected, model->verdict.expected) &&
	       !same(trial->verdict.got, model->verdict.got);
}

/* A wrong value is plainest. A wrong kind of trap may be a stray one that came before the right
 * one. */
static bool has_plainer_symptom(const struct search *search, const struct trial *trial)
{
	const struct trial *model = best(search);
	bool is_wrong_value = trial->verdict.symptom == SYMPTOM_WRONG_VALUE && !search->keeps_trap;
	bool is_the_stray_trap = trial->verdict.symptom == SYMPTOM_STRAY_TRAP &&
	                         model->verdict.symptom == SYMPTOM_WRONG_TRAP &&
	                         same(trial->verdict.got, model->verdict.got);
	return shows_bug(trial) && (is_wrong_value || is_the_stray_trap);
}

static bool can_be_combined(struct edit edit)
{
	return edit.kind && edit.kind->manner != MOVES_FAILURE;
}

/* Empties the batch. The smallest trial that works becomes the winner, if it is smaller. */
static edit_list judge_batch(struct search *search, struct trial *winner)
{
	struct batch *batch = &search->batch;
	edit_list working = {0};
	bool all_work[BATCH];
	run_trials(batch->trials, batch->count, search->switches);
	for (size_t i = 0; i < batch->count; i++)
		all_work[i] = search->wants_plainer_symptom
		                  ? has_plainer_symptom(search, &batch->trials[i])
		                  : fails_alike(&batch->trials[i], best(search)) &&
		                        !has_drifted(&batch->trials[i], best(search), batch->edits[i]);
	apply_guards(search, batch->trials, batch->count, all_work);
	for (size_t i = 0; i < batch->count; i++) {
		struct trial trial = batch->trials[i];
		bool works = all_work[i];
		if (works && can_be_combined(batch->edits[i]))
			APPEND(working, batch->edits[i]);
		if (works && (!winner->script.count || cost_of(&trial.script) < cost_of(&winner->script))) {
			free_trial(winner);
			*winner = trial;
		} else {
			free_trial(&trial);
		}
	}
	FOR_EACH (twin, batch->twins)
		if (all_work[twin->place] && can_be_combined(twin->edit))
			APPEND(working, twin->edit);
	batch->count = batch->twins.count = 0;
	map_free(&batch->trials_by_digest);
	return working;
}

/* The first two together, the first three, and so on. */
static void offer_together(struct search *search, edit_list edits)
{
	struct excerpt script = excerpt_copy(&best(search)->script);
	struct edit changed = {0};
	SORT(edits, by_site);
	FOR_EACH (edit, edits) {
		struct draft draft = {.script = excerpt_copy(&script)};
		struct edit before = changed;
		bool is_made = apply(&draft, *edit, &changed) == APPLIED;
		close_module(&draft);
		excerpt_free(is_made ? &script : &draft.script);
		script = is_made ? draft.script : script;
		changed = is_made ? changed : before;
		if (is_made && search->trials_left && search->batch.count < BATCH)
			offer(search, excerpt_copy(&script), *edit);
	}
	excerpt_free(&script);
}

/* True if it has found a smaller script. */
static bool run_batch(struct search *search)
{
	struct trial winner = {0};
	edit_list working = judge_batch(search, &winner);
	if (working.count > 1) {
		offer_together(search, working);
		free(judge_batch(search, &winner).at);
	}
	free(working.at);
	bool is_much_smaller = winner.script.count && cost_of(&winner.script) < search->cost / 4 * 3;
	size_t *room = &search->batch.room;
	*room = is_much_smaller ? LEAST_BATCH : *room < BATCH ? 2 * *room : BATCH;
	if (winner.script.count)
		adopt(search, winner);
	return winner.script.count;
}

/*
 * Offers the edits that come after `last`, until the batch is full. Then false, with `last` set to
 * where it has got.
 */
static bool offer_edits(struct search *search, const struct edit_kind *kind, uint32_t variant,
                        struct edit *last)
{
	if (kind->manner != SHRINKS && !search->has_values && search->trials_left)
		trace_values(&best(search)->script);
	search->has_values |= kind->manner != SHRINKS;
	edit_list edits = list_edits(&best(search)->script, kind, variant);
	struct draft draft = {.script = excerpt_copy(&best(search)->script)};
	size_t most = has_timed_out(best(search)) ? 1 : search->batch.room, i = 0;
	for (; i < edits.count && search->trials_left && search->batch.count < most; i++) {
		if (last->kind && by_site(&edits.at[i], last) <= 0)
			continue;
		*last = edits.at[i];
		enum edit_result result = apply(&draft, *last, &(struct edit){0});
		if (result == APPLIED)
			offer(search, draft.script, *last);
		else if (result == SPOILT)
			excerpt_free(&draft.script);
		draft.script =
		    result == DOES_NOT_APPLY ? draft.script : excerpt_copy(&best(search)->script);
	}
	close_module(&draft);
	excerpt_free(&draft.script);
	free(edits.at);
	return i == edits.count || !search->trials_left;
}

bool run_pass(struct search *search, const struct edit_kind *kinds)
{
	size_t steps = search->history.count;
	for (const struct edit_kind *kind = kinds; kind->apply; kind++)
		for (uint32_t variant = 0; variant < kind->variants && search->trials_left; variant++)
			for (struct edit last = {0}; !offer_edits(search, kind, variant, &last);)
				run_batch(search);
	run_batch(search);
	return search->history.count > steps;
}

void try_sweeping(struct search *search)
{
	for (enum thoroughness tried = EVERYTHING; tried > search->sweeps; tried--) {
		struct excerpt script = excerpt_copy(&best(search)->script);
		sweep(&script, tried);
		bool is_clean = cost_of(&script) == search->cost;
		offer(search, script, (struct edit){0});
		if (run_batch(search) || is_clean)
			search->sweeps = tried;
	}
}
