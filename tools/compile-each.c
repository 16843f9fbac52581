/* compile-each: reads module names; runs a compiler on each, and writes what it made of them. */
#include "lib/child.h"
#include "lib/record.h"
#include "lib/tool.h"

#include <regex.h>

static const char usage[] =
    "usage: compile-each [OPTIONS] -- COMMAND... <MODULES\n"
    "Runs the command for each module, whose name replaces {}. Prints:\n"
    "  module function outcome words\n"
    "where the function is - for the whole module. Exit status 0 is 'accepted', 1 to 100 'declined';\n"
    "anything else, a flood of output or running out of time is 'compiler-crash'.\n"
    "  --skips REGEX        a line of messages that declines one function; its last two groups\n"
    "                       are the function's index and the reason\n"
    "  --noise REGEX        a line of messages to leave out\n"
    "  --unsupported REGEX  messages that blame the harness, not the compiler\n"
    "  --timeout SECONDS    for one module (300)\n";

struct patterns {
	regex_t *skips, *noise, *unsupported, *shell_report;
};

static regex_t *compile_pattern(const char *pattern)
{
	if (!*pattern)
		return NULL;
	regex_t *regex = allocate(1, sizeof *regex);
	if (regcomp(regex, pattern, REG_EXTENDED) || regex->re_nsub > 8)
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
	printf("%s\t%lu\tdeclined\t%s\n", module, strtoul(line + function.rm_so, NULL, 10), words);
	free(words);
	return true;
}

static void print_outcomes(const struct patterns *patterns, const char *module,
                           struct tool_result *result)
{
	static const char *const outcomes[] = {"accepted", "declined", "compiler-crash"};
	struct text message = {0};
	for (char *rest = result->output.data; rest;) {
		char *line = strsep(&rest, "\n");
		if (!print_skip(patterns->skips, module, line) && !matches(patterns->noise, line) &&
		    !matches(patterns->shell_report, line))
			text_printf(&message, "%s\n", line);
	}
	char *words = tool_words(result->ending == TOOL_ACCEPTED ? "" : text_string(&message), module);
	bool is_ours = result->ending == TOOL_REFUSED && matches(patterns->unsupported, words);
	printf("%s\t-\t%s\t%s%s%s\n", module, is_ours ? "unsupported" : outcomes[result->ending],
	       result->how ? result->how : "", result->how && *words ? ": " : "",
	       *words || result->ending != TOOL_REFUSED ? words : "(the compiler gave no reason)");
	free(words);
	free(message.data);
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
	const char *skips = "", *noise = "", *unsupported = "", *timeout = "300";
	char **template = parse_flags(argc, argv, usage,
	                              (struct flag[]){{"skips", &skips, NULL},
	                                              {"noise", &noise, NULL},
	                                              {"unsupported", &unsupported, NULL},
	                                              {"timeout", &timeout, NULL},
	                                              {0}});
	if (!template[0])
		die("needs a command; try --help");
	/* What a wrapper script says of a program that died has a process id, which no two runs share.
	 */
	struct patterns patterns = {compile_pattern(skips), compile_pattern(noise),
	                            compile_pattern(unsupported),
	                            compile_pattern(": line [0-9]+: +[0-9]+ [A-Z]")};
	double seconds = flag_seconds("timeout", timeout);

	struct reader in = reader_open(NULL);
	while (record_next(&in, 1)) {
		LIST(char *) command = {0};
		for (char **word = template; *word; word++)
			APPEND(command, with_module(*word, in.field[0]));
		APPEND(command, NULL);
		struct tool_result result = run_tool(command.at, seconds);
		print_outcomes(&patterns, in.field[0], &result);
		tool_result_free(&result);
		FOR_EACH (word, command)
			free(*word);
		free(command.at);
	}
	close_file(stdout, "records");
	return 0;
}
