/* compile-each: reads module names; runs a compiler on each, and writes what it made of them. */
#include "grade/compile-each/signs.h"
#include "lib/base/child.h"
#include "lib/base/tool.h"
#include "lib/record/compiled.h"
#include "lib/wasm/wasm.h"

#include <regex.h>

static const char usage[] =
    "usage: compile-each [OPTIONS] -- COMMAND... <MODULES\n"
    "Runs the command for each module, whose name replaces {}. Prints:\n"
    "  module function outcome words\n"
    "where the function is - for the whole module. Exit status 0 is 'accepted', and a refusal in\n"
    "words is 'declined'. Anything else, such as a silent exit or a panic, is 'compiler-crash'.\n"
    "The file .commands gets 'module command message' for each, with the message whole.\n"
    "  --declines STATUSES  those with which this compiler refuses, as in 1,3-5 (1-100)\n"
    "  --second-stage       the command compiles the compiler's output. Without --declines, its\n"
    "                       refusal is then a crash of that compiler, but for a missing header\n"
    "  --skips REGEX        a line of messages that declines one function; its last two groups\n"
    "                       are the function's index and the reason\n"
    "  --noise REGEX        a line of messages to leave out\n"
    "  --unsupported REGEX  a refusal that blames the harness, not the compiler\n"
    "  --data-limit MIB     refuse the command any larger request for memory\n"
    "  --timeout SECONDS    for one module (300)\n";

enum { STATUSES = 256, LONGEST_KEPT_MESSAGE = 1 << 20 };

struct manners {
	bool declines_with[STATUSES];
	bool takes_output; /* of the compiler under test, and so has nothing to decline */
	regex_t *skips, *noise, *unsupported;
	uint64_t most_bytes; /* that it may ask for, or 0 for no limit */
};

/* What a compiler said of one module. */
struct message {
	struct text rest; /* without skips and noise */
	bool has_skips, has_sign[SIGN_FROM_SHELL + 1];
};

static void read_statuses(bool *is_listed, const char *list)
{
	for (char *rest = duplicate(list), *range; (range = strsep(&rest, ", "));) {
		const char *first = strsep(&range, "-");
		uint64_t from = flag_number("declines", first);
		uint64_t to = range ? flag_number("declines", range) : from;
		if (!from || from > to || to >= STATUSES)
			die("--declines wants exit statuses from 1 to 255, not '%s'", list);
		while (from <= to)
			is_listed[from++] = true;
	}
}

static regex_t *compile_pattern(const char *pattern)
{
	if (!*pattern)
		return NULL;
	regex_t *regex = allocate(1, sizeof *regex);
	if (regcomp(regex, pattern, REG_EXTENDED | REG_NEWLINE) || regex->re_nsub > 8)
		die("bad regular expression: %s", pattern);
	return regex;
}

static bool matches(const regex_t *regex, const char *text)
{
	return regex && regexec(regex, text, 0, NULL, 0) == 0;
}

static bool print_skip(const regex_t *skips, const char *module, char *line)
{
	regmatch_t groups[9];
	if (!skips || skips->re_nsub < 2 || regexec(skips, line, COUNT(groups), groups, 0))
		return false;
	regmatch_t function = groups[skips->re_nsub - 1], reason = groups[skips->re_nsub];
	if (function.rm_so < 0 || reason.rm_so < 0)
		return false;
	line[reason.rm_eo] = '\0';
	char *words = tool_words(line + reason.rm_so, module);
	uint32_t index = (uint32_t)strtoul(line + function.rm_so, NULL, 10);
	compiled_print(stdout, (struct compiled_record){module, index, OUTCOME_DECLINED, words});
	free(words);
	return true;
}

/* Such a request fails on every machine, so the crash is the same in every run. */
static bool asks_past_limit(const struct manners *manners, const char *line)
{
	uint64_t asked = strtoull(line + strcspn(line, "0123456789"), NULL, 10);
	return manners->most_bytes && asked > manners->most_bytes;
}

/* Prints a record for each function that it skips. */
static struct message read_message(const struct manners *manners, const char *module, char *output)
{
	struct message message = {0};
	text_clear(&message.rest);
	for (char *line; (line = strsep(&output, "\n"));) {
		line[strcspn(line, "\r")] = '\0';
		if (print_skip(manners->skips, module, line)) {
			message.has_skips = true;
			continue;
		}
		enum sign sign = sign_in(line);
		if (sign == SIGN_OF_SHORTAGE && asks_past_limit(manners, line))
			sign = SIGN_OF_CRASH;
		message.has_sign[sign] = true;
		/* No two runs share a process id. */
		if (sign != SIGN_FROM_SHELL && !matches(manners->noise, line))
			text_printf(&message.rest, "%s\n", line);
	}
	return message;
}

static enum outcome outcome_of(const struct manners *manners, const struct tool_result *result,
                               const struct message *message, const char *words)
{
	const bool *has = message->has_sign;
	if (!result->has_exited || has[SIGN_OF_SANITIZER])
		return OUTCOME_COMPILER_CRASH;
	if (result->status == 0)
		return OUTCOME_ACCEPTED;
	bool has_broken = has[SIGN_OF_CRASH] || has[SIGN_OF_SHORTAGE] || has[SIGN_FROM_SHELL];
	if (has_broken || !manners->declines_with[result->status] || (!*words && !message->has_skips))
		return OUTCOME_COMPILER_CRASH;
	enum outcome refusal = manners->takes_output ? OUTCOME_COMPILER_CRASH : OUTCOME_DECLINED;
	bool is_ours =
	    matches(manners->unsupported, words) || matches(manners->unsupported, message->rest.data);
	return is_ours ? OUTCOME_UNSUPPORTED : refusal;
}

static char *reason_for(enum outcome outcome, const struct tool_result *result, const char *words)
{
	if (outcome == OUTCOME_ACCEPTED)
		return duplicate("");
	if (outcome != OUTCOME_COMPILER_CRASH)
		return duplicate(*words ? words : "(the compiler gave no reason)");
	if (result->how)
		return format("%s%s%s", result->how, *words ? ": " : "", words);
	return format("exit status %d%s%s", result->status, *words ? ": " : ", without a word", words);
}

/* A C compiler says first where the file was included from, and last what the line was. */
static const char *first_error(char *message)
{
	char *error = strstr(message, "error: ");
	if (error)
		error[strcspn(error, "\n")] = '\0';
	return error ? error : message;
}

static void print_outcomes(const struct manners *manners, const char *module,
                           struct tool_result *result)
{
	struct message message = read_message(manners, module, result->output.data);
	const char *said = manners->takes_output ? first_error(message.rest.data) : message.rest.data;
	char *words = tool_words(said, module);
	enum outcome outcome = outcome_of(manners, result, &message, words);
	char *reason = reason_for(outcome, result, words);
	compiled_print(stdout, (struct compiled_record){module, WASM_NONE, outcome, reason});
	if (outcome == OUTCOME_COMPILER_CRASH && message.has_sign[SIGN_OF_SHORTAGE])
		note_transient();
	free(reason);
	free(words);
	free(message.rest.data);
}

static void put_shell_word(struct text *line, const char *word)
{
	static const char plain[] =
	    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789%+,-./:=@_";
	const char *quote = *word && !word[strspn(word, plain)] ? "" : "'";
	text_printf(line, "%s%s", line->size ? " " : "", quote);
	for (; *word; word++)
		text_printf(line, *word == '\'' ? "'\\'%c" : "%c", *word);
	text_put(line, quote);
}

static void log_command(FILE *log, const char *module, char *const *command, struct bytes message)
{
	struct text line = {0}, record = {0};
	for (; *command; command++)
		put_shell_word(&line, *command);
	text_printf(&record, "%s\t", module);
	escape_into(&record, text_bytes(&line));
	text_put(&record, "\t");
	message.size = message.size < LONGEST_KEPT_MESSAGE ? message.size : LONGEST_KEPT_MESSAGE;
	escape_into(&record, message);
	fprintf(log, "%s\n", record.data);
	fflush(log);
	free(line.data);
	free(record.data);
}

static char *with_module(const char *word, const char *module)
{
	struct text filled = {0};
	for (const char *mark; (mark = strstr(word, "{}")); word = mark + 2)
		text_printf(&filled, "%.*s%s", (int)(mark - word), word, module);
	text_put(&filled, word);
	return filled.data;
}

int main(int argc, char **argv)
{
	bool is_second_stage = false;
	const char *data_limit = NULL, *declines = NULL, *skips = "", *noise = "", *unsupported = "",
	           *timeout = "300";
	char **template = parse_flags(argc, argv, usage,
	                              (struct flag[]){{"declines", &declines, NULL},
	                                              {"second-stage", NULL, &is_second_stage},
	                                              {"skips", &skips, NULL},
	                                              {"noise", &noise, NULL},
	                                              {"unsupported", &unsupported, NULL},
	                                              {"timeout", &timeout, NULL},
	                                              {"data-limit", &data_limit, NULL},
	                                              {0}});
	if (!template[0])
		die("needs a command; try --help");
	uint64_t mebibytes = 0;
	if (data_limit && !parse_number(data_limit, &mebibytes))
		die("--data-limit takes a number, not '%s'", data_limit);
	if (data_limit)
		child_limit_data(mebibytes << 20);
	bool takes_output = is_second_stage && !declines;
	if (takes_output && !*unsupported)
		unsupported = "[.]h'?:? (file not found|No such file)";
	struct manners manners = {.takes_output = takes_output,
	                          .skips = compile_pattern(skips),
	                          .noise = compile_pattern(noise),
	                          .unsupported = compile_pattern(unsupported),
	                          .most_bytes = mebibytes << 20};
	read_statuses(manners.declines_with, declines ? declines : "1-100");
	double seconds = flag_seconds("timeout", timeout);
	FILE *log = fopen(".commands", "ae");
	if (!log)
		die_of_errno(".commands");

	for (struct reader in = reader_open(NULL); record_next(&in, 1);) {
		const char *module = in.field[0];
		LIST(char *) command = {0};
		for (char **word = template; *word; word++)
			APPEND(command, with_module(*word, module));
		APPEND(command, NULL);
		struct tool_result result = run_tool(command.at, seconds);
		log_command(log, module, command.at, text_bytes(&result.output));
		print_outcomes(&manners, module, &result);
		tool_result_free(&result);
		FOR_EACH (word, command)
			free(*word);
		free(command.at);
	}
	close_file(log, ".commands");
	close_file(stdout, "records");
	return 0;
}
