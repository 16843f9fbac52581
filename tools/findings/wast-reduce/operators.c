/*
 * Where two other operators fail as one does, any would, and it gives way to the first of them. One
 * alone could be wrong by itself. The others are the plainest with its signature, or else the first
 * of its family.
 */
#include "findings/wast-reduce/measure.h"
#include "findings/wast-reduce/search.h"

/* With a 0, most operators give back their other operand, and so hide what has gone wrong. */
enum operands { AS_THEY_ARE, ALL_ONES, LAST_IS_ONE, WAYS_OF_OPERANDS };
enum { MOST_WITNESSES = 3 };

struct substitution {
	struct edit site;
	const struct operation *own;
	bool is_of_family;
	enum operands operands; /* what becomes of those that are constants */
};
typedef LIST(struct substitution) substitution_list;
typedef LIST(struct trial) trial_list;

static bool can_stand_in(const struct operation *own, const struct operation *other,
                         bool is_of_family)
{
	return have_same_signature(own, other) && !*immediates_of(other->opcode) && other->give_count &&
	       (is_of_family ? same(own->family, other->family) : !other->effects);
}

/* Sums and bits are the plainest. The operator itself counts only if it is the first. */
static const struct operation *stand_in(const struct operation *own, size_t index,
                                        bool is_of_family)
{
	size_t count = 0;
	for (int is_plainest = true; is_plainest >= false; is_plainest--)
		FOR_EACH_OPERATION (other)
			if (can_stand_in(own, other, is_of_family) &&
			    has_word("arithmetic vector-bits", other->family) == is_plainest &&
			    (other != own || !count) && count++ == index)
				return other;
	return NULL;
}

static struct trial substitute(const struct trial *trial, struct substitution change, size_t index)
{
	struct draft draft = {.script = excerpt_copy(&trial->script)};
	open_module(&draft, change.site.number);
	open_function(&draft, change.site.within);
	struct body *body = &draft.body;
	uint32_t place = change.site.place, count = body->code.at[place].takes.count;
	body->code.at[place].is.opcode = stand_in(change.own, index, change.is_of_family)->opcode;
	for (uint32_t i = 0; change.operands != AS_THEY_ARE && i < count; i++) {
		uint32_t operand = operand_of(body, place, i);
		if (operand != WASM_NONE && value_of_constant(body->code.at[operand].is).type <= I64)
			body->code.at[operand].is.operand = change.operands == ALL_ONES || i + 1 == count;
	}
	draft.has_changed = commit(body);
	close_module(&draft);
	return (struct trial){.script = draft.script};
}

static const struct operation *operation_at_site(const struct excerpt *script, struct edit site)
{
	struct draft draft = {.script = *script};
	open_module(&draft, site.number);
	open_function(&draft, site.within);
	const struct operation *operation = draft.body.code.at[site.place].operation;
	close_module(&draft);
	return operation;
}

/* Adds a trial for each substitution at this site that has not been tried. */
static void propose(struct search *search, struct edit site, substitution_list *changes,
                    trial_list *trials)
{
	const struct operation *own = operation_at_site(&best(search)->script, site);
	for (int is_of_family = false; is_of_family <= true && *own->takes <= V128; is_of_family++) {
		if (stand_in(own, 0, is_of_family) == own || !stand_in(own, 1, is_of_family))
			continue;
		for (enum operands operands = AS_THEY_ARE; operands < WAYS_OF_OPERANDS; operands++) {
			struct substitution change = {site, own, is_of_family, operands};
			struct trial trial = substitute(best(search), change, 0);
			if (!is_new(search, &trial.script)) {
				free_trial(&trial);
				continue;
			}
			APPEND(*changes, change);
			APPEND(*trials, trial);
			spend(search, 1);
		}
	}
}

/* Gives a flag for each, which the caller frees. */
static bool *judge(const struct search *search, trial_list trials)
{
	bool *works = allocate(trials.count + 1, sizeof *works);
	run_trials(trials.at, trials.count, search->switches);
	for (size_t i = 0; i < trials.count; i++)
		works[i] = fails_alike(&trials.at[i], best(search));
	apply_guards(search, trials.at, trials.count, works);
	return works;
}

static void free_trials(trial_list trials)
{
	FOR_EACH (trial, trials)
		free_trial(trial);
	free(trials.at);
}

/* Clears the flag of each substitution that does not work with some second operator as well. */
static void ask_for_witnesses(const struct search *search, substitution_list changes, bool *works)
{
	trial_list trials = {0};
	LIST(size_t) owners = {0};
	for (size_t i = 0; i < changes.count; i++) {
		struct substitution change = changes.at[i];
		for (size_t index = 1; works[i] && index <= MOST_WITNESSES &&
		                       stand_in(change.own, index, change.is_of_family);
		     index++) {
			APPEND(trials, substitute(best(search), change, index));
			APPEND(owners, i);
		}
		works[i] = false;
	}
	bool *agrees = judge(search, trials);
	for (size_t i = 0; i < owners.count; i++)
		works[owners.at[i]] |= agrees[i];
	free(agrees), free(owners.at);
	free_trials(trials);
}

/* Each trial has one more site changed than the one before it. */
static trial_list combine(const struct search *search, substitution_list changes, const bool *works)
{
	trial_list together = {0};
	const struct substitution *last = NULL;
	for (size_t i = 0; i < changes.count; i++) {
		if (!works[i] || (last && !by_site(&last->site, &changes.at[i].site)))
			continue;
		struct trial next =
		    substitute(last ? &together.at[together.count - 1] : best(search), changes.at[i], 0);
		APPEND(together, next);
		last = &changes.at[i];
	}
	return together;
}

/* Adopts the last of the trials that works, and frees the rest. */
static bool adopt_last(struct search *search, trial_list trials)
{
	bool *works = judge(search, trials);
	size_t count = trials.count;
	while (count && !works[count - 1])
		count--;
	if (count) {
		adopt(search, trials.at[count - 1]);
		trials.at[count - 1] = (struct trial){0};
	}
	free(works);
	free_trials(trials);
	return count;
}

bool make_operators_plain(struct search *search)
{
	static const struct edit_kind each_instruction = {.scope = INSTRUCTIONS};
	edit_list sites = list_edits(&best(search)->script, &each_instruction, 0);
	substitution_list changes = {0};
	trial_list singly = {0};
	FOR_EACH (site, sites)
		if (search->trials_left)
			propose(search, *site, &changes, &singly);
	bool *works = judge(search, singly);
	ask_for_witnesses(search, changes, works);
	bool has_changed = adopt_last(search, combine(search, changes, works));
	free_trials(singly);
	free(works), free(changes.at), free(sites.at);
	return has_changed;
}
