/* Has the oracle try calls, in the module of harness.c. */
#include "generate/program-gen/program.h"
#include "lib/base/command.h"
#include "lib/record/expectation.h"

/* To compile more than this in every round takes longer than to interpret the whole budget. */
enum { MOST_CODE_TO_COMPILE = 200 << 10 };

static const char *script_path;
static LIST(char *) command;
static struct text opening;
static uint32_t opening_count; /* of its directives */
static size_t harness_size;

uint32_t start_trials(void)
{
	uint32_t blocks = 0;
	struct text binary = make_harness(&blocks);
	if (!binary.size)
		refuse_subject();
	harness_size = binary.size;
	opening_count = 2 * put_providers(&opening) + 1;
	put_module(&opening, text_bytes(&binary));
	text_put(&opening, "\n");
	free(binary.data);
	if (subject.wasm->sections[SECTION_CODE].size <= MOST_CODE_TO_COMPILE)
		command.at[command.count - 2] = "--compilers-first";
	return blocks;
}

void use_oracle(const char *path, char **words)
{
	script_path = path;
	while (*words)
		APPEND(command, *words++);
	/* The first leaves room for a flag. */
	APPEND(command, NULL);
	APPEND(command, NULL);
}

struct text ask_oracle(const struct text *script)
{
	struct text output, errors;
	write_file(script_path, text_bytes(script));
	if (!run_to_end(command.at, &output, &errors))
		die("the oracle cannot run %s: %s", subject.name, text_string(&errors));
	free(errors.data);
	return output;
}

static struct result next_answer(struct reader *in)
{
	struct result result = result_of(in, (uint32_t)in->line + 1);
	if (!is_wasm_ending(result.outcome) && result.outcome != OUTCOME_ACCEPTED)
		die("the oracle cannot run %s: %s", subject.name,
		    *result.detail ? result.detail : outcome_names[result.outcome]);
	return result;
}

static struct reader reader_of(struct text results)
{
	return (struct reader){.file = fmemopen(results.data, results.size, "r"),
	                       .name = "the oracle's results"};
}

void refuse_subject(void)
{
	struct text script = {0};
	uint32_t directives = 2 * put_providers(&script) + 1;
	put_module(&script, subject.binary);
	for (struct reader in = reader_of(ask_oracle(&script)); directives; directives--)
		next_answer(&in);
	die("%s has code that wastgate cannot read", subject.name);
}

/* Of the next result. The list of places ends with NULL. */
static void read_numbers(struct reader *in, uint64_t *const *numbers)
{
	char *words = duplicate(next_answer(in).detail), *rest = words;
	for (; *numbers; numbers++) {
		const char *word = next_word(&rest, ' ');
		struct typed_value value;
		if (!word || !value_parse(word, &value))
			die("the oracle did not count the work of the calls for %s", subject.name);
		**numbers = value.bits.low;
	}
	free(words);
}

static void put_call(struct text *script, const struct call *call)
{
	put_fills(script, call);
	text_printf(script, "(invoke \"" HARNESS "%" PRIu32 "\"", call->export->index);
	put_arguments(script, call);
	text_printf(script,
	            " (i64.const %" PRIu32 "))\n(invoke \"" HARNESS "settle\" (i32.const %d))\n",
	            call->fuel, call->least_new);
}

static void read_call(struct reader *in, struct call *call)
{
	for (uint32_t i = 0; i < signature_of(call->export)->params.count; i++)
		if (call->arguments[i].is_pointer)
			next_answer(in);
	struct result result = next_answer(in);
	bool is_too_deep = is_exhaustion(result);
	if (result.outcome != OUTCOME_RETURN || !value_parse(result.detail, &call->result))
		call->result = number(I32, 0);
	uint64_t events, new_blocks, work;
	read_numbers(in, (uint64_t *[]){&events, &new_blocks, &work, NULL});
	call->ending = events & EVENT_UNTRIED                      ? UNTRIED
	               : events & EVENT_GAVE_UP                    ? ENDLESS
	               : events & EVENT_OPEN_RESULT || is_too_deep ? OPEN
	               : events & EVENT_RETURNED                   ? RETURNED
	                                                           : TRAPPED;
	call->new_blocks = (uint32_t)new_blocks;
	call->work = FUEL_OF_ANY_CALL + work;
}

struct trial run_calls(call_list kept, call_list tries, uint64_t pool)
{
	struct text script = {0};
	text_put(&script, opening.data);
	const char *count_changes = tries.count ? "" : "(invoke \"" HARNESS "changes\")\n";
	text_put(&script, count_changes);
	FOR_EACH (call, kept) {
		put_call(&script, call);
		text_put(&script, count_changes);
	}
	if (tries.count)
		text_printf(&script, "(invoke \"" HARNESS "begin\" (i64.const %" PRIu64 "))\n", pool);
	FOR_EACH (call, tries)
		put_call(&script, call);
	text_put(&script, "(invoke \"" HARNESS "totals\")\n");

	struct text output = ask_oracle(&script);
	struct reader in = reader_of(output);
	for (uint32_t left = opening_count; left; left--)
		if (next_answer(&in).outcome == OUTCOME_TRAP)
			die("%s traps as it is instantiated, with stand-ins for its imports", subject.name);
	struct trial trial = {0};
	if (*count_changes)
		next_answer(&in);
	FOR_EACH (call, kept) {
		uint64_t changed_words = 0;
		read_call(&in, call);
		if (*count_changes)
			read_numbers(&in, (uint64_t *[]){&changed_words, NULL});
		trial.changed_words += changed_words;
	}
	if (tries.count)
		next_answer(&in);
	FOR_EACH (call, tries)
		read_call(&in, call);
	read_numbers(&in, (uint64_t *[]){&trial.functions, &trial.blocks, &trial.pages, NULL});
	record_next(&in, 1);
	trial.work_to_start =
	    FUEL_TO_START + harness_size * FUEL_OF_LOADED_BYTE + trial.pages * FUEL_OF_LOADED_PAGE;
	free(script.data);
	free(output.data);
	return trial;
}
