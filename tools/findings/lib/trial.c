#include "findings/lib/trial.h"

#include "findings/lib/switches.h"
#include "lib/base/child.h"
#include "lib/base/command.h"
#include "lib/record/expectation.h"
#include "lib/record/failure.h"
#include "lib/wasm/instrument/instrument.h"

enum { LEAST_BUDGET = 2000, MOST_BUDGET = 2000000, MOST_TRACED = 2000 };

static const char *script_path, *engine_name;
static LIST(char *) words;
static uint32_t budget = LEAST_BUDGET;
static bool screens = true, hurries;
static struct map details, traced; /* the second by "ENTRY FUNCTION PLACE" */

void trials_start(const char *path, const char *engine, char **command)
{
	script_path = path;
	engine_name = engine;
	while (*command)
		APPEND(words, *command++);
	APPEND(words, "the request");
	APPEND(words, NULL);
}

bool raise_budget(void)
{
	if (budget == MOST_BUDGET)
		return false;
	budget *= 10;
	return true;
}

/* The records last until the next request. */
static struct reader request(char *what, const struct text *script)
{
	static struct text output;
	struct text errors;
	write_file(script_path, text_bytes(script));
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

/* The context is the probes, or NULL. A module that cannot take them goes as it is. */
static bool put_binary(struct text *out, struct bytes binary, const void *probes)
{
	struct text watched =
	    probes ? instrumented_binary(binary, *(const struct probes *)probes) : (struct text){0};
	put_binary_fields(out, watched.size ? text_bytes(&watched) : binary);
	free(watched.data);
	return true;
}

/* A trial with no answers yet has bare actions. */
size_t put_trial(struct text *out, const struct trial *trial, fields_writer *write,
                 const void *context)
{
	const struct excerpt *script = &trial->script;
	struct text directive = {0};
	size_t count = script->count;
	for (size_t i = 0; i < script->count && count; i++) {
		const struct entry *entry = &script->at[i];
		count += put_registrations(out, script, entry);
		text_clear(&directive);
		(offers_module(entry->action) ? put_module_head : put_action)(&directive, script, entry);
		if (offers_module(entry->action) && !write(&directive, text_bytes(&entry->binary), context))
			count = 0;
		struct result answer = i < trial->answers.count
		                           ? trial->answers.at[i]
		                           : (struct result){.outcome = OUTCOME_RETURN};
		/* Earlier actions are there for their effect. */
		if (answer.outcome == OUTCOME_RETURN && (!answer.detail || entry != last_entry(script)))
			answer.detail = "";
		bool asserts_its_end = entry == last_entry(script) && entry->action == ACTION_INVOKE &&
		                       trial->answers.count && answer.outcome == OUTCOME_RETURN &&
		                       !*answer.detail;
		text_put(out, asserts_its_end ? "(assert_return " : "");
		put_assertion(out, text_bytes(&directive), &answer,
		              signature_of_action(script, entry, answer.detail).results, trial->nans);
		text_put(out, asserts_its_end ? ")\n" : "\n");
	}
	free(directive.data);
	return count;
}

static struct result next_result(struct reader *in)
{
	struct result result = result_of(in, (uint32_t)in->line + 1);
	return (struct result){.outcome = result.outcome,
	                       .detail = map_intern(&details, result.detail)};
}

/* Takes the results for one copy of the script. */
static void read_answers(struct trial *trial, struct reader *in)
{
	struct text registrations = {0};
	trial->answers.count = 0;
	FOR_EACH (entry, trial->script) {
		for (size_t count = put_registrations(&registrations, &trial->script, entry); count;
		     count--)
			next_result(in);
		struct result answer = APPEND(trial->answers, next_result(in));
		if (is_exhaustion(answer))
			trial->fate = ENDLESS;
		else if (!is_answer(&answer) && trial->fate != ENDLESS)
			trial->fate = INVALID;
	}
	free(registrations.data);
}

static bool put_nothing(struct text *out, struct bytes binary, const void *context)
{
	(void)out, (void)binary, (void)context;
	return true;
}

/* A script is settled if it expects the same whatever bits arithmetic gives to its NaNs. */
static void settle(struct trial *trial, struct reader *in)
{
	struct trial other = {.script = trial->script, .fate = trial->fate};
	read_answers(&other, in);
	trial->fate = other.fate == GRADED ? LEFT_OPEN : other.fate;
	for (enum nans nans = EXACT_NANS; nans <= OPEN_NANS && trial->fate == LEFT_OPEN; nans++) {
		struct text spellings[2] = {{0}};
		trial->nans = other.nans = nans;
		put_trial(&spellings[0], trial, put_nothing, NULL);
		put_trial(&spellings[1], &other, put_nothing, NULL);
		trial->fate = same(spellings[0].data, spellings[1].data) ? GRADED : LEFT_OPEN;
		free(spellings[0].data);
		free(spellings[1].data);
	}
	free(other.answers.at);
}

void answer_trials(struct trial *trials, size_t count)
{
	struct text script = {0};
	for (struct trial *trial = trials; trial < trials + count; trial++) {
		trial->answers.count = 0;
		put_trial(&script, trial, put_binary,
		          &(struct probes){.budget = budget, .nan_pattern = NANS_ALL_CLEAR});
		if (effects_of_script(&trial->script) & OPEN_NAN)
			put_trial(&script, trial, put_binary,
			          &(struct probes){.budget = budget, .nan_pattern = NANS_ALL_SET});
	}
	struct reader in = request("answer", &script);
	for (struct trial *trial = trials; trial < trials + count; trial++) {
		trial->fate = GRADED;
		trial->nans = EXACT_NANS;
		read_answers(trial, &in);
		if (effects_of_script(&trial->script) & OPEN_NAN)
			settle(trial, &in);
	}
	reader_end(&in);
	free(script.data);
}

static struct verdict_record last_verdict(struct reader *in, size_t directives)
{
	while (directives--)
		if (!record_next(in, 1))
			die("a verdict is missing");
	return verdict_copy(verdict_read(in));
}

static struct reader request_verdicts(char *how, struct text *script, const char *switches)
{
	struct text whole = {0};
	put_switches(&whole, engine_name, switches);
	text_add(&whole, script->data, script->size);
	free(script->data);
	*script = whole;
	return request(how, script);
}

static void grade_by(char *how, struct trial *trials, size_t count, const char *switches)
{
	struct text script = {0};
	size_t *directives = allocate(count, sizeof *directives);
	for (size_t i = 0; i < count; i++)
		directives[i] =
		    trials[i].fate == GRADED ? put_trial(&script, &trials[i], put_binary, NULL) : 0;
	if (script.size) {
		struct reader in = request_verdicts(how, &script, switches);
		for (size_t i = 0; i < count; i++)
			if (directives[i])
				trials[i].verdict = last_verdict(&in, directives[i]);
		reader_end(&in);
	}
	free(directives);
	free(script.data);
}

void confirm_trials(struct trial *trials, size_t count, const char *switches)
{
	grade_by("grade", trials, count, switches);
}

void hurry_compiler(void)
{
	hurries = true;
}

bool stop_screening(void)
{
	bool did_screen = screens;
	screens = false;
	return did_screen;
}

void grade_trials(struct trial *trials, size_t count, const char *switches)
{
	grade_by(!screens ? "grade" : hurries ? "hurry" : "screen", trials, count, switches);
	if (!screens)
		return;
	/* After an action that could not run, only the oracle can say what the next should give. */
	struct trial *unsettled = allocate(count, sizeof *unsettled);
	for (size_t i = 0; i < count; i++)
		if (trials[i].fate == GRADED && trials[i].verdict.is_unsettled)
			unsettled[i] = trials[i];
	confirm_trials(unsettled, count, switches);
	for (size_t i = 0; i < count; i++) {
		struct verdict_record *verdict = &trials[i].verdict;
		if (unsettled[i].fate == GRADED)
			*verdict = unsettled[i].verdict;
		else if (verdict->blame == BLAME_UNCONFIRMED && !verdict->is_intermittent)
			verdict->blame = BLAME_MISCOMPILE;
	}
	free(unsettled);
}

void run_trials(struct trial *trials, size_t count, const char *switches)
{
	if (!count)
		return;
	answer_trials(trials, count);
	grade_trials(trials, count, switches);
}

struct verdict_record grade_text(struct text *script, size_t directives, const char *switches)
{
	struct reader in = request_verdicts("grade", script, switches);
	struct verdict_record verdict = last_verdict(&in, directives);
	reader_end(&in);
	return verdict;
}

void free_trial(struct trial *trial)
{
	excerpt_free(&trial->script);
	free(trial->answers.at);
}

bool shows_bug(const struct trial *trial)
{
	return trial->fate == GRADED && is_compiler_bug(&trial->verdict);
}

bool has_timed_out(const struct trial *trial)
{
	return trial->verdict.symptom == SYMPTOM_HANG ||
	       (trial->verdict.kind == COMPILER_CRASH && strstr(trial->verdict.reason, DID_NOT_END_IN));
}

bool passes(const struct trial *trial)
{
	return trial->fate == GRADED && verdict_of(trial->verdict.kind) == PASS;
}

bool fails_as(const struct trial *trial, const char *symptom, const char *message)
{
	if (!shows_bug(trial) || !same(symptom_of(&trial->verdict), symptom))
		return false;
	char *own = message_of(&trial->verdict);
	bool is_same = same(own, message);
	free(own);
	return is_same;
}

bool fails_alike(const struct trial *trial, const struct trial *model)
{
	char *message = message_of(&model->verdict);
	bool is_alike = fails_as(trial, symptom_of(&model->verdict), message);
	free(message);
	return is_alike;
}

static const char *key_of(uint32_t number, uint32_t function, uint32_t place)
{
	static char key[40];
	snprintf(key, sizeof key, "%" PRIu32 " %" PRIu32 " %" PRIu32, number, function, place);
	return key;
}

/* Each value gets a function that returns it, which is exported and invoked by its key. */
static void add_getters(struct excerpt *script, size_t place)
{
	struct entry *entry = &script->at[place];
	uint32_t number = entry->number;
	struct wasm_module *module =
	    entry->action == ACTION_INSTANTIATE ? module_read(text_bytes(&entry->binary)) : NULL;
	struct probe_map map = {0};
	if (module &&
	    instrument(module, (struct probes){.budget = budget, .most_traced = MOST_TRACED}, &map)) {
		FOR_EACH (value, map.traced)
			add_export(module, bytes_of(key_of(number, value->function, value->place)),
			           KIND_FUNCTION, value->getter);
		free(entry->binary.data);
		entry->binary = module_write(module);
		FOR_EACH (value, map.traced)
			APPEND(*script,
			       (struct entry){.action = ACTION_INVOKE,
			                      .instance = number,
			                      .arguments = "",
			                      .name = map_intern(
			                          &details, key_of(number, value->function, value->place))});
	}
	free(map.traced.at);
	module_free(module);
}

void trace_values(const struct excerpt *script)
{
	struct trial watched = {.script = excerpt_copy(script)};
	map_free(&traced);
	traced = (struct map){0};
	for (size_t place = 0; place + 1 < script->count; place++)
		add_getters(&watched.script, place);
	if (watched.script.count > script->count) {
		struct text text = {0};
		put_trial(&text, &watched, put_binary, NULL);
		struct reader in = request("answer", &text);
		read_answers(&watched, &in);
		reader_end(&in);
		free(text.data);
	}
	for (size_t i = script->count; i < watched.answers.count; i++)
		map_set(&traced, watched.script.at[i].name, watched.answers.at[i].detail);
	free_trial(&watched);
}

struct typed_value traced_value(const struct draft *draft, uint32_t place)
{
	const char *spelled = map_get(&traced, key_of(draft->number, draft->body.function, place));
	struct typed_value value;
	return spelled && value_parse(spelled, &value) && value.bits.low != NEVER_RAN
	           ? value
	           : (struct typed_value){.type = ANYREF};
}
