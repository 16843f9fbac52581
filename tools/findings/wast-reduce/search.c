/* Goes through the edits in passes, a batch at a time, and keeps all that it can of each batch. */
#include "findings/wast-reduce/search.h"

#include "findings/wast-reduce/measure.h"
#include "findings/wast-reduce/site.h"
#include "findings/wast-reduce/sweep.h"
#include "lib/base/digest.h"

/* A hang costs a whole time limit, so those are tried one by one and count for more. */
enum { BATCH = 16, WEIGHT_OF_A_HANG = 25 };

struct batch {
	struct trial trials[BATCH];
	struct edit edits[BATCH];
	size_t count;
};

struct search {
	LIST(struct trial) history; /* each smaller than the one before */
	const char *constructs;
	struct map tried;
	uint64_t cost, trials_left;
	bool sweeps; /* the bug needs nothing that the actions do not */
	bool has_values;
	struct batch batch; /* of edits of the best */
};

static const struct trial *best(const struct search *search)
{
	return &search->history.at[search->history.count - 1];
}

static bool hangs(const struct search *search)
{
	return best(search)->verdict.symptom == SYMPTOM_HANG;
}

static void spend(struct search *search, uint64_t trials)
{
	trials *= hangs(search) ? WEIGHT_OF_A_HANG : 1;
	search->trials_left -= trials < search->trials_left ? trials : search->trials_left;
}

static void adopt(struct search *search, struct trial trial)
{
	APPEND(search->history, trial);
	search->cost = cost_of(&trial.script);
	search->has_values = false;
}

static bool is_new(struct search *search, const struct excerpt *script)
{
	struct sha256_ctx context;
	sha256_init(&context);
	FOR_EACH (entry, *script) {
		digest_part(&context,
		            entry->binary.size ? text_bytes(&entry->binary) : bytes_of(entry->name));
		digest_part(&context, bytes_of(entry->arguments));
	}
	return map_add(&search->tried, digest_end(&context).hex);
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
	if (search->sweeps)
		sweep(&script);
	if (cost_of(&script) >= search->cost || has_other_constructs(search, &script) ||
	    !is_new(search, &script)) {
		excerpt_free(&script);
		return;
	}
	spend(search, 1);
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

/* Empties the batch. The smallest trial that works becomes the winner, if it is smaller. */
static edit_list judge_batch(struct search *search, struct trial *winner)
{
	struct batch *batch = &search->batch;
	edit_list working = {0};
	if (batch->count)
		run_trials(batch->trials, batch->count);
	for (size_t i = 0; i < batch->count; i++) {
		struct trial trial = batch->trials[i];
		bool works = fails_alike(&trial, best(search)) &&
		             !has_drifted(&trial, best(search), batch->edits[i]);
		if (works && batch->edits[i].kind && batch->edits[i].kind->manner != MOVES_FAILURE)
			APPEND(working, batch->edits[i]);
		if (works && (!winner->script.count || cost_of(&trial.script) < cost_of(&winner->script))) {
			free_trial(winner);
			*winner = trial;
		} else {
			free_trial(&trial);
		}
	}
	batch->count = 0;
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
		if (is_made && search->trials_left)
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
	if (kind->manner != SHRINKS && !search->has_values)
		trace_values(&best(search)->script);
	search->has_values |= kind->manner != SHRINKS;
	edit_list edits = list_edits(&best(search)->script, kind, variant);
	struct draft draft = {.script = excerpt_copy(&best(search)->script)};
	size_t most = hangs(search) ? 1 : BATCH, i = 0;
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

static bool run_pass(struct search *search, const struct edit_kind *kinds)
{
	size_t steps = search->history.count;
	for (const struct edit_kind *kind = kinds; kind->apply; kind++)
		for (uint32_t variant = 0; variant < kind->variants && search->trials_left; variant++)
			for (struct edit last = {0}; !offer_edits(search, kind, variant, &last);)
				run_batch(search);
	run_batch(search);
	return search->history.count > steps;
}

static void try_sweeping(struct search *search)
{
	struct excerpt script = excerpt_copy(&best(search)->script);
	sweep(&script);
	bool is_clean = cost_of(&script) == search->cost;
	offer(search, script, (struct edit){0});
	search->sweeps = run_batch(search) || is_clean;
}

/* An operator that can stand in for any with its signature. Sums and bits are the plainest. */
static const struct operation *stand_in(const struct operation *own, size_t index)
{
	for (int is_plainest = true; is_plainest >= false; is_plainest--)
		FOR_EACH_OPERATION (other)
			if (have_same_signature(own, other) && !other->effects &&
			    !*immediates_of(other->opcode) && other->give_count &&
			    has_word("arithmetic vector-bits", other->family) == is_plainest &&
			    (other != own || !index) && !index--)
				return other;
	return NULL;
}

/* With a 0, most operators give back their other operand, and so hide what was skipped. */
static struct excerpt with_operator(const struct search *search, struct edit site, uint32_t opcode,
                                    bool wants_one)
{
	struct draft draft = {.script = excerpt_copy(&best(search)->script)};
	open_module(&draft, site.number);
	open_function(&draft, site.within);
	struct body *body = &draft.body;
	body->code.at[site.place].is.opcode = opcode;
	for (uint32_t i = 0; wants_one && i < body->code.at[site.place].takes.count; i++) {
		uint32_t operand = operand_of(body, site.place, i);
		if (operand != WASM_NONE && value_of_constant(body->code.at[operand].is).type <= I64)
			body->code.at[operand].is.operand = 1;
	}
	draft.has_changed = commit(body);
	close_module(&draft);
	return draft.script;
}

static const struct operation *operation_at_site(const struct search *search, struct edit site)
{
	struct draft draft = {.script = best(search)->script};
	open_module(&draft, site.number);
	open_function(&draft, site.within);
	const struct operation *operation = draft.body.code.at[site.place].operation;
	close_module(&draft);
	return operation;
}

/*
 * Where two other operators fail as this one does, any would, and it gives way to the first of its
 * signature. One alone could be wrong by itself.
 */
static bool try_other_operators(struct search *search, struct edit site)
{
	const struct operation *own = operation_at_site(search, site), *first = stand_in(own, 0),
	                       *second = stand_in(own, 1);
	if (first == own || !second || *own->takes > V128)
		return false;
	struct trial trials[4] = {0};
	for (size_t i = 0; i < COUNT(trials); i++)
		trials[i].script = with_operator(search, site, (i % 2 ? second : first)->opcode, i >= 2);
	run_trials(trials, COUNT(trials));
	spend(search, COUNT(trials));
	const struct trial *chosen = NULL;
	for (const struct trial *pair = trials; pair < trials + COUNT(trials) && !chosen; pair += 2)
		chosen = fails_alike(&pair[0], best(search)) && fails_alike(&pair[1], best(search)) ? pair
		                                                                                    : NULL;
	for (struct trial *trial = trials; trial < trials + COUNT(trials); trial++)
		if (trial == chosen)
			adopt(search, *trial);
		else
			free_trial(trial);
	return chosen;
}

static void make_operators_plain(struct search *search)
{
	static const struct edit_kind each_instruction = {.scope = INSTRUCTIONS};
	edit_list sites = list_edits(&best(search)->script, &each_instruction, 0);
	bool has_changed = false;
	FOR_EACH (site, sites)
		has_changed |= search->trials_left && try_other_operators(search, *site);
	free(sites.at);
	while (has_changed)
		has_changed = run_pass(search, structure_edits);
}

/* Candidates have shared a process, where one may have harmed the next. */
static struct trial last_that_fails_alone(struct search *search)
{
	size_t chosen = search->history.count - 1;
	for (size_t step = 1; chosen; step *= 2) {
		run_trials(&search->history.at[chosen], 1);
		if (fails_alike(&search->history.at[chosen], search->history.at))
			break;
		chosen -= step < chosen ? step : chosen;
	}
	struct trial result = search->history.at[chosen];
	FOR_EACH (trial, search->history)
		if (trial != &search->history.at[chosen])
			free_trial(trial);
	free(search->history.at);
	return result;
}

/* Constants come last, so that a 0 or a 1 cannot lead the structure to a bug of its own. */
struct trial reduce(struct trial first, uint64_t most_trials)
{
	struct search search = {.constructs = constructs_of(&first.script), .trials_left = most_trials};
	adopt(&search, first);
	for (bool has_shrunk = true; has_shrunk && search.trials_left;) {
		if (!search.sweeps)
			try_sweeping(&search);
		has_shrunk = run_pass(&search, structure_edits);
	}
	make_operators_plain(&search);
	while (run_pass(&search, constant_edits))
		continue;
	map_free(&search.tried);
	return last_that_fails_alone(&search);
}
