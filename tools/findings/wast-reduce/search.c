/* Goes through the edits in passes, a batch at a time, and keeps the best of each batch. */
#include "findings/wast-reduce/search.h"

#include "findings/wast-reduce/code.h"
#include "findings/wast-reduce/edit.h"
#include "findings/wast-reduce/fold.h"
#include "findings/wast-reduce/measure.h"
#include "findings/wast-reduce/sweep.h"
#include "findings/wast-reduce/twin.h"
#include "lib/base/digest.h"
#include "lib/record/failure.h"

/* A hang costs a whole time limit, so those are tried one by one and count for more. */
enum { BATCH = 16, WEIGHT_OF_A_HANG = 25 };

struct edit {
	const struct edit_kind *kind;
	uint32_t node, variant;
};
typedef LIST(struct edit) edit_list;

struct search {
	LIST(struct trial) history; /* each smaller than the one before */
	struct map constructs, tried;
	uint64_t cost, trials_left;
	bool sweeps;         /* the bug needs nothing that the actions do not */
	edit_list promising; /* each worked, beside a better one */
};

struct batch {
	struct trial trials[BATCH];
	struct edit edits[BATCH];
	size_t count, most;
	size_t stacked; /* each of these first ones has the edits of those before it too */
};

static const struct trial *best(const struct search *search)
{
	return &search->history.at[search->history.count - 1];
}

bool shows_bug(const struct trial *trial)
{
	return trial->fate == GRADED && is_compiler_bug(&trial->verdict);
}

static bool same_but_for_numbers(const char *a, const char *b)
{
	char *words[] = {without_numbers(a), without_numbers(b)};
	bool are_same = same(words[0], words[1]);
	free(words[0]);
	free(words[1]);
	return are_same;
}

static bool fails_alike(const struct trial *trial, const struct trial *model)
{
	const struct verdict_record *now = &trial->verdict, *before = &model->verdict;
	if (!shows_bug(trial) || now->kind != before->kind || now->symptom != before->symptom)
		return false;
	if (now->kind == COMPILER_CRASH)
		return same_but_for_numbers(now->reason, before->reason);
	return now->symptom != SYMPTOM_STRAY_TRAP || same(now->got, before->got);
}

/* Where the right result has stayed, a wrong one that has not may come from another bug. */
static bool has_drifted(const struct trial *trial, const struct trial *model, struct edit edit)
{
	return edit.kind && edit.kind->keeps_values && trial->verdict.symptom == SYMPTOM_WRONG_VALUE &&
	       same(trial->verdict.expected, model->verdict.expected) &&
	       !same(trial->verdict.got, model->verdict.got);
}

static bool is_new(struct search *search, const struct node *script)
{
	struct text text = {0};
	put_tree(&text, script);
	bool is_new = map_add(&search->tried, digest_of(text_bytes(&text)).hex);
	free(text.data);
	return is_new;
}

/* Takes the script, and adds it if it is worth a trial. */
static bool offer(struct search *search, struct batch *batch, struct node *script, struct edit edit)
{
	if (search->sweeps)
		sweep(script);
	uint64_t weight = batch->most == 1 ? WEIGHT_OF_A_HANG : 1;
	if (!script->children.count || cost_of(script) >= search->cost || !is_closed(script) ||
	    has_other_constructs(script, &search->constructs) || !is_new(search, script)) {
		free_tree(script);
		return false;
	}
	search->trials_left -= weight < search->trials_left ? weight : search->trials_left;
	batch->trials[batch->count] = (struct trial){.script = script};
	batch->edits[batch->count++] = edit;
	return true;
}

static bool has_room(const struct search *search, const struct batch *batch)
{
	return search->trials_left && batch->count < batch->most;
}

static bool apply(struct node *script, struct edit edit)
{
	struct node *node = find_id(script, edit.node);
	return node && edit.kind->apply(node, edit.variant);
}

static struct batch start_batch(struct search *search)
{
	struct batch batch = {.most = best(search)->verdict.symptom == SYMPTOM_HANG ? 1 : BATCH};
	size_t used = 0;
	for (; used < search->promising.count && has_room(search, &batch); used++) {
		struct node *script =
		    copy_tree(batch.count ? batch.trials[batch.count - 1].script : best(search)->script);
		if (apply(script, search->promising.at[used]))
			offer(search, &batch, script, search->promising.at[used]);
		else
			free_tree(script);
	}
	search->promising.count = 0;
	batch.stacked = batch.count;
	return batch;
}

/* True if it has found a smaller script. */
static bool run_batch(struct search *search, struct batch *batch)
{
	if (batch->count)
		run_trials(batch->trials, batch->count);
	struct trial *winner = NULL;
	bool has_broken = false;
	for (size_t i = 0; i < batch->count; i++) {
		struct trial *trial = &batch->trials[i];
		bool works =
		    fails_alike(trial, best(search)) && !has_drifted(trial, best(search), batch->edits[i]);
		/* An edit that was stacked on a bad one deserves another chance. */
		bool was_spoiled = i < batch->stacked && has_broken;
		has_broken |= !works;
		if ((works || was_spoiled) && batch->edits[i].kind)
			APPEND(search->promising, batch->edits[i]);
		if (works && !was_spoiled && cost_of(trial->script) < search->cost) {
			search->cost = cost_of(trial->script);
			winner = trial;
		}
	}
	for (struct trial *trial = batch->trials; trial < batch->trials + batch->count; trial++)
		if (trial != winner)
			free_trial(trial);
	if (winner)
		refold(APPEND(search->history, *winner).script);
	return winner;
}

/* Every node with every variant of one kind. Most do not apply. */
static edit_list list_edits(const struct search *search, const struct edit_kind *kind)
{
	edit_list edits = {0};
	for (uint32_t variant = 0; variant < kind->variants; variant++)
		WALK (node, best(search)->script)
			APPEND(edits, (struct edit){kind, node->id, variant});
	return edits;
}

static bool run_pass(struct search *search, const struct edit_kind *kinds)
{
	size_t steps = search->history.count;
	struct batch batch = start_batch(search);
	for (const struct edit_kind *kind = kinds; kind->apply; kind++) {
		edit_list edits = list_edits(search, kind);
		struct node *script = NULL;
		for (size_t i = 0; i < edits.count && search->trials_left; i++) {
			while (search->trials_left && !has_room(search, &batch)) {
				run_batch(search, &batch);
				batch = start_batch(search);
			}
			script = script ? script : copy_tree(best(search)->script);
			if (search->trials_left && apply(script, edits.at[i])) {
				offer(search, &batch, script, edits.at[i]);
				script = NULL;
			}
		}
		if (script)
			free_tree(script);
		free(edits.at);
	}
	while (batch.count) {
		run_batch(search, &batch);
		batch = start_batch(search);
	}
	return search->history.count > steps;
}

static void try_sweeping(struct search *search)
{
	struct node *script = copy_tree(best(search)->script);
	sweep(script);
	bool is_clean = cost_of(script) == search->cost;
	struct batch batch = start_batch(search);
	offer(search, &batch, script, (struct edit){0});
	search->sweeps = run_batch(search, &batch) || is_clean;
}

static bool has_same_signature(const struct operator_type *a, const struct operator_type *b)
{
	return !b->traits && a->result == b->result && a->operand_count == b->operand_count &&
	       memcmp(a->operands, b->operands, sizeof a->operands) == 0 && !strstr(b->name, "shuffle");
}

/* With a 0, most operators give back their other operand, and so hide what was skipped. */
static struct node *with_operator(const struct node *script, uint32_t id, const char *name,
                                  bool wants_one)
{
	struct node *copy = copy_tree(script), *instruction = find_id(copy, id);
	instruction->word = name;
	FOR_EACH (operand, instruction->children)
		if (wants_one && is(*operand, "i32.const i64.const"))
			last_child(*operand)->word = "1";
	return copy;
}

/*
 * Where two other operators fail as this one does, any would, and it gives way to the first of its
 * signature. One alone could be wrong by itself.
 */
static bool try_other_operators(struct search *search, uint32_t id, bool wants_one)
{
	enum { WITNESSES = 2 };
	const struct operator_type *own = operator_named(find_id(best(search)->script, id)->word),
	                           *other;
	struct trial trials[WITNESSES] = {0};
	size_t count = 0;
	for (size_t i = 0; count < WITNESSES && (other = operator_at(i)) && (count || other != own);
	     i++)
		if (other != own && has_same_signature(own, other))
			trials[count++].script =
			    with_operator(best(search)->script, id, other->name, wants_one);
	if (count == WITNESSES)
		run_trials(trials, count);
	bool is_incidental = count == WITNESSES && fails_alike(&trials[0], best(search)) &&
	                     fails_alike(&trials[1], best(search));
	search->trials_left -= count < search->trials_left ? count : search->trials_left;
	while (count > is_incidental)
		free_trial(&trials[--count]);
	if (!is_incidental)
		return false;
	APPEND(search->history, trials[0]);
	search->cost = cost_of(trials[0].script);
	trace_values(best(search)->script);
	run_pass(search, structure_edits);
	return true;
}

static void make_operators_plain(struct search *search)
{
	id_list ids = {0};
	WALK (node, best(search)->script)
		if (is_instruction(node) && operator_named(node->word) &&
		    !(operator_named(node->word)->traits & (TAKES_ADDRESS | TAKES_LANE)) &&
		    !strstr(node->word, "shuffle"))
			APPEND(ids, node->id);
	FOR_EACH (id, ids) {
		const struct node *node = find_id(best(search)->script, *id);
		if (search->trials_left && node && operator_named(node->word) &&
		    !try_other_operators(search, *id, false) && first_child(node, "i32.const i64.const"))
			try_other_operators(search, *id, true);
	}
	free(ids.at);
}

/* Candidates have shared a process, where one may have harmed the next. */
static struct trial last_that_fails_alone(struct search *search)
{
	size_t chosen = search->history.count - 1;
	for (size_t step = 1; chosen; step *= 2) {
		struct trial *trial = &search->history.at[chosen];
		text_clear(&trial->asserted);
		run_trials(trial, 1);
		if (fails_alike(trial, search->history.at))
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
	struct search search = {.constructs = constructs_of(first.script),
	                        .cost = cost_of(first.script),
	                        .trials_left = most_trials};
	APPEND(search.history, first);
	for (bool has_shrunk = true; has_shrunk && search.trials_left;) {
		if (!search.sweeps)
			try_sweeping(&search);
		trace_values(best(&search)->script);
		has_shrunk = run_pass(&search, structure_edits);
	}
	make_operators_plain(&search);
	while (run_pass(&search, constant_edits))
		continue;
	map_free(&search.constructs);
	map_free(&search.tried);
	free(search.promising.at);
	return last_that_fails_alone(&search);
}
