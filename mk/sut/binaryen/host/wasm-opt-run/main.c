/* wasm-opt-run: runs wasm-opt on one module, with just the features that it uses. */
#include "features.h"
#include "lib/base/record.h"
#include "lib/base/tool.h"
#include "lib/record/plan.h"
#include "lib/wasm/host/encode.h"
#include "server.h"

#include <math.h>
#include <unistd.h>

static const char usage[] =
    "usage: wasm-opt-run --prepared FOLDER --modules FOLDER --module NAME [OPTIONS] -- WASM-OPT...\n"
    "Optimises that module into ./NAME.wasm. The status is 1 if wasm-opt declines it, and 3 if it\n"
    "breaks. The first of the command's flags ends the words that name the program.\n"
    "  --prepared FOLDER  has `options`, the flags that this release takes, and a server's socket\n"
    "  --alone            do not use the server, which keeps nothing that wasm-opt prints\n"
    "  --print            also print wasm-opt's arguments\n"
    "\n"
    "usage: wasm-opt-run --prepared FOLDER --serve -- SERVER...\n"
    "Starts that server, unless one is listening.\n";

enum { EXIT_BROKE = 3 };

static LIST(char *) command;

static bool has_flag(const char *flag)
{
	FOR_EACH (word, command)
		if (same(*word, flag))
			return true;
	return false;
}

static void add_features(const char *prepared, const struct wasm_module *module)
{
	struct text options = read_file(format("%s/options", prepared));
	APPEND(command, "--mvp-features");
	for (char *rest = features_of(module), *name; (name = next_word(&rest, ' '));) {
		char *flag = format("--enable-%s", name);
		if (strstr(text_string(&options), format("%s\n", flag)) && !has_flag(flag))
			APPEND(command, flag);
	}
}

/* Whether the script links an instance of it with any other. */
static bool is_linked(const char *modules, const char *name)
{
	static struct plan plan;
	plan_read(&plan, format("%s/plan", modules));
	FOR_EACH (step, plan.steps) {
		if (step->action != ACTION_INSTANTIATE || !same(step->module, name))
			continue;
		FOR_EACH (other, plan.steps)
			if (other != step && other->action == ACTION_INSTANTIATE && other->group == step->group)
				return true;
	}
	return false;
}

/* Node quotes the line of a program that throws, and all of this one is in a few lines. */
static void print_short_lines(char *message)
{
	enum { LONGEST_LINE = 2000 };
	for (char *line; (line = strsep(&message, "\n"));)
		if (*line && strlen(line) <= LONGEST_LINE)
			fprintf(stderr, "%s\n", line);
}

/* wasm-opt has one status for an input that it refuses and for an output that it finds invalid. */
static int run_alone(void)
{
	struct tool_result result = run_tool(command.at, INFINITY);
	const char *said = text_string(&result.output);
	bool has_broken = result.ending == TOOL_BROKE || result.status > EXIT_DIFFERENT ||
	                  strstr(said, "error after opts") || strstr(said, "Last pass (");
	if (result.how)
		fprintf(stderr, "%s\n", result.how);
	print_short_lines(result.output.data);
	return has_broken ? EXIT_BROKE : result.status;
}

/* The server has a working directory of its own. */
static bool run_on_server(const char *prepared, size_t first_argument, size_t input)
{
	char *here = getcwd(NULL, 0), **words = allocate(command.count, sizeof *words);
	if (!here)
		die_of_errno("the working directory");
	memcpy(words, command.at, command.count * sizeof *words);
	words[input] = format("%s/%s", here, words[input]);
	words[input + 2] = format("%s/%s", here, words[input + 2]);
	return server_ran(prepared, words + first_argument);
}

int main(int argc, char **argv)
{
	const char *prepared = NULL, *modules = NULL, *name = NULL;
	bool serves = false, is_alone = false, prints = false;
	char **words = parse_flags(argc, argv, usage,
	                           (struct flag[]){{"prepared", &prepared, NULL},
	                                           {"modules", &modules, NULL},
	                                           {"module", &name, NULL},
	                                           {"serve", NULL, &serves},
	                                           {"alone", NULL, &is_alone},
	                                           {"print", NULL, &prints},
	                                           {0}});
	if (!prepared || !*words || (!serves && (!modules || !name)))
		die("needs --prepared, a module and a command; try --help");
	if (serves) {
		server_start(prepared, words);
		return 0;
	}

	const struct wasm_module *module = load_module(modules, name, NULL);
	while (*words && **words != '-')
		APPEND(command, *words++);
	size_t first_argument = command.count;
	add_features(prepared, module ? module : &(struct wasm_module){0});
	while (*words)
		APPEND(command, *words++);
	if ((has_flag("--closed-world") || has_flag("-cw")) && module && passes_references(module) &&
	    is_linked(modules, name)) {
		fputs("--closed-world does not hold, since it shares references with another module\n",
		      stderr);
		return EXIT_DIFFERENT;
	}
	for (size_t i = first_argument; prints && i < command.count; i++)
		printf("%s%s%c", i == first_argument ? "wasm-opt " : "", command.at[i],
		       i + 1 < command.count ? ' ' : '\n');

	size_t input = command.count;
	APPEND(command, format("%s/%s.wasm", modules, name));
	APPEND(command, "-o");
	APPEND(command, format("%s.wasm", name));
	APPEND(command, NULL);
	return !is_alone && run_on_server(prepared, first_argument, input) ? 0 : run_alone();
}
