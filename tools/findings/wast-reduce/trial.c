#include "findings/wast-reduce/trial.h"

#include "findings/wast-reduce/code.h"
#include "findings/wast-reduce/twin.h"
#include "lib/base/command.h"
#include "lib/record/trap.h"
#include "lib/script/assertion.h"
#include "lib/script/literal.h"

enum { LEAST_FUEL = 2000, MOST_FUEL = 2000000 };

static const char *script_path;
static LIST(char *) words;
static uint32_t fuel = LEAST_FUEL;
static LIST(struct typed_value) values; /* by id; of the type NO_VALUE if there is none */

void trials_start(const char *path, char **command)
{
	script_path = path;
	while (*command)
		APPEND(words, *command++);
	APPEND(words, "the request");
	APPEND(words, NULL);
}

bool give_more_fuel(void)
{
	if (fuel == MOST_FUEL)
		return false;
	fuel *= 10;
	return true;
}

/* The records last until the next request. Frees the script. */
static struct reader request(char *what, struct text *script)
{
	static struct text output;
	struct text errors;
	write_file(script_path, text_bytes(script));
	free(script->data);
	free(output.data);
	words.at[words.count - 2] = what;
	if (!run_to_end(words.at, &output, &errors) || !output.size)
		die("cannot %s %s: %s", what, script_path, text_string(&errors));
	free(errors.data);
	FILE *file = fmemopen(output.data, output.size, "r");
	if (!file)
		die_of_errno(what);
	return (struct reader){.file = file, .name = what};
}

static void finish(struct reader *in)
{
	if (record_next(in, 1))
		die_at(in->name, in->line, "this record is for no directive");
}

/* Frees the twin. */
static void put_twin(struct text *out, struct node *twin)
{
	FOR_EACH (directive, twin->children) {
		put_tree(out, *directive);
		text_put(out, "\n");
	}
	free_tree(twin);
}

static struct result next_result(struct reader *in)
{
	return result_of(in, (uint32_t)in->line + 1);
}

static void put_directive(struct text *out, const struct node *directive,
                          const struct result *answer, enum nans nans)
{
	enum value_type types[16];
	size_t count = 0;
	const struct node *callee = callee_of(directive);
	while (callee && count < COUNT(types) &&
	       (types[count] = declared_type(callee, "result", count)) != NO_VALUE)
		count++;
	struct text action = {0};
	put_pretty(&action, directive);
	/* Earlier actions are there for their effect. */
	struct result shown = *answer;
	if (directive != last_child(directive->parent) && shown.outcome == OUTCOME_RETURN)
		shown.detail = "";
	put_assertion(out, text_bytes(&action), &shown,
	              (struct wasm_types){.at = types, .count = (uint32_t)count}, nans);
	text_put(out, "\n");
	free(action.data);
}

/* Spells the script with the next results, once for each way with NaNs, and notes what is amiss. */
static void read_answers(struct trial *trial, struct reader *in, struct text spellings[2])
{
	FOR_EACH (directive, trial->script->children) {
		struct result answer = next_result(in);
		if (!is_answer(&answer)) {
			trial->fate = trial->fate == ENDLESS ? ENDLESS : INVALID;
			continue;
		}
		if (answer.outcome == OUTCOME_TRAP && trap_kinds(answer.detail) == trap_exhaustion())
			trial->fate = ENDLESS;
		put_directive(&spellings[EXACT_NANS], *directive, &answer, EXACT_NANS);
		put_directive(&spellings[OPEN_NANS], *directive, &answer, OPEN_NANS);
	}
}

/* A script is settled if it expects the same whatever bits arithmetic gives to its NaNs. */
static void settle(struct trial *trial, struct reader *in, bool has_second_twin)
{
	struct text plain[2] = {{0}}, disturbed[2] = {{0}};
	trial->fate = GRADED;
	read_answers(trial, in, plain);
	if (has_second_twin)
		read_answers(trial, in, disturbed);
	for (enum nans nans = EXACT_NANS; nans <= OPEN_NANS; nans++) {
		if (trial->fate == GRADED && !trial->asserted.size &&
		    (!has_second_twin || same(plain[nans].data, disturbed[nans].data)))
			text_put(&trial->asserted, plain[nans].data);
		free(plain[nans].data);
		free(disturbed[nans].data);
	}
	if (trial->fate == GRADED && !trial->asserted.size)
		trial->fate = LEFT_OPEN;
}

static void answer_all(struct trial *trials, size_t count)
{
	struct text script = {0};
	bool *has_second_twin = allocate(count, sizeof(bool));
	for (size_t i = 0; i < count; i++) {
		struct node *first = copy_tree(trials[i].script);
		add_fuel(first, fuel);
		struct node *second = copy_tree(first);
		put_twin(&script, first);
		has_second_twin[i] = disturb_nans(second);
		if (has_second_twin[i])
			put_twin(&script, second);
		else
			free_tree(second);
	}
	struct reader in = request("answer", &script);
	for (size_t i = 0; i < count; i++)
		settle(&trials[i], &in, has_second_twin[i]);
	finish(&in);
	free(has_second_twin);
}

void run_trials(struct trial *trials, size_t count)
{
	answer_all(trials, count);
	struct text script = {0};
	for (size_t i = 0; i < count; i++)
		if (trials[i].fate == GRADED)
			text_put(&script, trials[i].asserted.data);
	if (!script.size) {
		free(script.data);
		return;
	}
	struct reader in = request("grade", &script);
	for (struct trial *trial = trials; trial < trials + count; trial++) {
		if (trial->fate != GRADED)
			continue;
		for (size_t i = 0; i < trial->script->children.count; i++)
			if (!record_next(&in, 1))
				die("a verdict is missing");
		trial->verdict = verdict_copy(verdict_read(&in));
	}
	finish(&in);
}

void free_trial(struct trial *trial)
{
	free_tree(trial->script);
	free(trial->asserted.data);
}

void trace_values(const struct node *script)
{
	struct node *twin = copy_tree(script);
	id_list ids = add_tracing(twin);
	struct text text = {0};
	put_twin(&text, twin);
	struct reader in = request("answer", &text);
	for (size_t i = 0; i < script->children.count; i++)
		next_result(&in);
	FOR_EACH (id, ids) {
		struct result result = next_result(&in);
		while (values.count <= *id)
			APPEND(values, (struct typed_value){.type = NO_VALUE});
		struct typed_value *value = &values.at[*id];
		if (result.outcome != OUTCOME_RETURN || !value_parse(result.detail, value) ||
		    value->bits.low == NEVER_RAN)
			value->type = NO_VALUE;
	}
	finish(&in);
	free(ids.at);
}

bool has_value(const struct node *expression)
{
	return expression->id < values.count && values.at[expression->id].type != NO_VALUE;
}

struct node *value_of(const struct node *expression, enum value_type type)
{
	struct text spelled = {0};
	bool is_known = has_value(expression) && values.at[expression->id].type == type;
	put_constant(&spelled,
	             is_known ? values.at[expression->id] : (struct typed_value){.type = type});
	struct node *constant = new_node("%s", spelled.data);
	free(spelled.data);
	return constant;
}
