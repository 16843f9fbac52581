/* recording-narrow: reads a recording's records; writes a script for the one function at fault. */
#include "findings/recording-narrow/narrow.h"
#include "lib/base/child.h"
#include "lib/record/import-call.h"
#include "lib/record/plan.h"
#include "lib/record/result.h"
#include "lib/record/value.h"
#include "lib/script/literal.h"
#include "lib/script/tree.h"

static const char usage[] =
    "usage: recording-narrow --script FILE --modules FOLDER --number N --trial FILE --about FILE\n"
    "                        --command COMMAND\n"
    "Finds the call of a function in which a lane first differs from the oracle, in the step that led\n"
    "to the failure of directive N. Prints a script of bare actions with only that function, and\n"
    "writes a sentence about it. It writes scripts to the trial's file, and runs the command with:\n"
    "  answer   to print the oracle's canonical results for the script\n"
    "  compile  to have the lane compile its modules, which are the same for each `run`\n"
    "  run      to print the lane's results\n"
    "Exits with 1 if it finds no such function.\n";

/* Each round has at most so many checkpoints. In the first, the stride doubles after each run. */
enum { CHECKPOINTS = 8192, EQUAL_STRIDES = 256 };
#define CHECKPOINT " \"" CHECKPOINT_MODULE "\" \"" CHECKPOINT_NAME "\")\n"

struct search {
	const char *trial, *command;
	struct bytes script, binary;
	struct wasm_module *module;
	struct bytes spelled_binary, action; /* in the script */
	struct span step_span;
	uint32_t step, line;
};

struct results {
	char **at; /* each is an outcome and its detail, from the step that was searched */
	size_t count, capacity;
};

static _Noreturn void give_up(const char *why)
{
	fprintf(stderr, "%s\n", why);
	exit(EXIT_DIFFERENT);
}

static const struct node *form_at(const struct search *search, struct span span)
{
	static struct tree tree;
	struct lexer lexer =
	    lexer_over(NULL, (struct bytes){search->script.data + span.from, span.to - span.from});
	if (!tree_next(&lexer, &tree))
		die("the records are not those of the script");
	return tree.nodes.at;
}

/* The action of an assertion is its first list. */
static struct bytes action_in(const struct search *search, const struct directive *directive)
{
	struct bytes whole = {search->script.data + directive->span.from,
	                      directive->span.to - directive->span.from};
	if (!after(directive->keyword, "assert_"))
		return whole;
	const uint8_t *start = child_at(form_at(search, directive->span), 1)->token.text.data;
	struct lexer lexer =
	    lexer_over(NULL, (struct bytes){start, (size_t)(whole.data + whole.size - start)});
	struct tree action = {0};
	tree_next(&lexer, &action);
	free(action.nodes.at);
	return (struct bytes){start, (size_t)(lexer.at - start)};
}

static void take_module(struct search *search, const struct directive *directive,
                        const char *modules)
{
	const struct node *form = form_at(search, directive->span);
	for (const struct node *node = form; node + 1 < form + form->size; node++)
		if (is_word(node, "binary"))
			search->spelled_binary = node[1].token.text;
	search->module = load_module(modules, directive->name, &search->binary);
}

/* A failure may be that of a look, which follows the step that ran the code. */
static void read_recording(struct search *search, const char *modules, uint64_t number)
{
	struct reader in = reader_open(format("%s/directives", modules));
	for (struct directive directive;
	     directive_next(&in, &directive) && directive.number <= number;) {
		if (directive.action == ACTION_INSTANTIATE && same(directive.identifier, "module"))
			take_module(search, &directive, modules);
		if (!search->module ||
		    !(directive.action == ACTION_INVOKE || ends_import(directive.action)))
			continue;
		search->step = directive.number;
		search->line = directive.line;
		search->step_span = directive.span;
		search->action = action_in(search, &directive);
	}
	if (!search->module || !search->step || !search->spelled_binary.size)
		give_up("the failure comes before the first call of the recorded module");
	if (search->module->entities[KIND_MEMORY].count > 1)
		give_up("the module has several memories");
}

/* All before the step, with another module; and then the step, up to its first checkpoint. */
static struct text opening(const struct search *search, struct bytes binary, uint64_t events)
{
	struct text out = {0};
	const uint8_t *rest = search->spelled_binary.data + search->spelled_binary.size;
	text_add(&out, search->script.data,
	         (size_t)(search->spelled_binary.data - search->script.data));
	put_string(&out, binary);
	text_add(&out, rest, (size_t)(search->script.data + search->step_span.from - rest));
	text_printf(&out, "(invoke $module \"" ARM "\" (i64.const %" PRIu64 "))\n(assert_import ",
	            events);
	text_add(&out, search->action.data, search->action.size);
	text_put(&out, CHECKPOINT);
	return out;
}

/* Frees the script. */
static struct results try_script(const struct search *search, struct text script, const char *verb)
{
	write_file(search->trial, text_bytes(&script));
	free(script.data);
	FILE *pipe = popen(format("%s %s", search->command, verb), "re");
	if (!pipe)
		die_of_errno(search->command);
	struct results results = {0};
	struct result result;
	for (struct reader in = reader_open(format("/dev/fd/%d", fileno(pipe)));
	     result_next(&in, &result);)
		if (result.number > search->step)
			APPEND(results, format("%s %s", outcome_names[result.outcome], result.detail));
	if (pclose(pipe))
		die("'%s %s' failed", search->command, verb);
	return results;
}

/* Takes the numbers that a result ends with. False if it is no return, or has no such prefix. */
static bool read_numbers(const char *result, const char *prefix, struct value *numbers,
                         size_t count)
{
	const char *values = after(result, "return ") ? after(after(result, "return "), prefix) : NULL;
	if (values)
		read_arguments(values, numbers, count);
	return values;
}

struct checkpoint {
	uint64_t digest;
	struct activation activation;
};

static bool read_checkpoint(struct results results, size_t place, struct checkpoint *checkpoint)
{
	struct value numbers[3] = {0};
	bool is_one = place < results.count &&
	              read_numbers(results.at[place],
	                           IMPORT_CALL CHECKPOINT_MODULE "." CHECKPOINT_NAME " ", numbers, 3);
	*checkpoint = (struct checkpoint){numbers[0].low, {(uint32_t)numbers[1].low, numbers[2].low}};
	return is_one;
}

/* The two agree at the first event, and the first at which they differ is at most `length` later.
 */
struct interval {
	uint64_t agreed, length;      /* a length of 0 is not known */
	struct activation activation; /* at the event that is agreed */
};

static uint64_t stride_at(struct interval interval, size_t checkpoint)
{
	return interval.length ? (interval.length + CHECKPOINTS - 1) / CHECKPOINTS
	                       : UINT64_C(1) << checkpoint / EQUAL_STRIDES;
}

static struct text script_for(const struct search *search, struct bytes binary,
                              struct interval interval, size_t checkpoints)
{
	struct text script = opening(search, binary, interval.agreed + stride_at(interval, 0));
	for (size_t i = 1; i < checkpoints; i++)
		text_printf(&script, "(assert_import (resume (i64.const %" PRIu64 "))" CHECKPOINT,
		            stride_at(interval, i));
	return script;
}

static struct interval narrowed(const struct search *search, struct bytes binary,
                                struct interval interval)
{
	size_t most = interval.length && interval.length < CHECKPOINTS ? interval.length : CHECKPOINTS,
	       count = 0;
	struct results right = try_script(search, script_for(search, binary, interval, most), "answer");
	for (struct checkpoint checkpoint; read_checkpoint(right, count, &checkpoint);)
		count++;
	if (!count && !interval.length)
		give_up("the oracle cannot run the recording as far as the failure");
	if (!interval.length)
		try_script(search, script_for(search, binary, interval, 1), "compile");
	struct results got = try_script(search, script_for(search, binary, interval, count + 1), "run");

	struct interval next = interval;
	size_t place = 0;
	for (struct checkpoint agreed; place < got.count && read_checkpoint(right, place, &agreed) &&
	                               same(got.at[place], right.at[place]);
	     place++) {
		next.agreed += stride_at(interval, place);
		next.activation = agreed.activation;
	}
	next.length = stride_at(interval, place);
	return next;
}

static struct trace trace_of(const struct search *search, struct interval interval)
{
	struct text binary = with_events(search->binary, interval.activation);
	struct checkpoint end;
	if (!read_checkpoint(
	        try_script(search, opening(search, text_bytes(&binary), interval.agreed + 1), "answer"),
	        0, &end))
		give_up("the call of the function at fault is too long to trace");
	struct text script = opening(search, text_bytes(&binary), interval.agreed + 1);
	for (uint64_t at = 0; at < end.digest; at += WORDS_PER_READ * sizeof(uint64_t))
		text_printf(&script, "(invoke $module \"" READ_TRACE "\" (i32.const %" PRIu64 "))\n", at);
	struct results reads = try_script(search, script, "answer");
	struct trace trace = {0};
	struct value words[WORDS_PER_READ];
	for (size_t i = 1; i < reads.count && read_numbers(reads.at[i], "", words, WORDS_PER_READ); i++)
		for (size_t k = 0; k < WORDS_PER_READ && trace.count * sizeof(uint64_t) < end.digest; k++)
			APPEND(trace, words[k].low);
	return trace;
}

int main(int argc, char **argv)
{
	static struct search search;
	const char *script = NULL, *modules = NULL, *number = NULL, *about = NULL;
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"script", &script, NULL},
	                            {"modules", &modules, NULL},
	                            {"number", &number, NULL},
	                            {"trial", &search.trial, NULL},
	                            {"about", &about, NULL},
	                            {"command", &search.command, NULL},
	                            {0}});
	if (!script || !modules || !number || !search.trial || !about || !search.command)
		die("needs all of its options; try --help");
	struct text text = read_file(script);
	search.script = text_bytes(&text);
	read_recording(&search, modules, flag_number("number", number));

	struct text binary = with_events(search.binary, (struct activation){0});
	struct interval interval = {0};
	while (interval.length != 1)
		interval = narrowed(&search, text_bytes(&binary), interval);
	uint32_t function = interval.activation.function;
	if (!interval.activation.number || function >= search.module->entities[KIND_FUNCTION].count ||
	    wasm_entity(search.module, KIND_FUNCTION, function)->import != WASM_NONE)
		give_up(
		    "the lane and the oracle differ in none of the module's functions, once those are watched");

	struct standalone standalone =
	    standalone_of(search.module, function, trace_of(&search, interval));
	fputs(standalone.script, stdout);
	write_file(about, bytes_of(format(
	                      "From function %" PRIu32
	                      " of the recorded module, called with%s for line %" PRIu32 ".\n",
	                      function, *standalone.arguments ? standalone.arguments : " no arguments",
	                      search.line)));
	close_file(stdout, "the script");
	return 0;
}
