/* wast-reduce: reads a script's records; writes a small script that shows the bug of one directive.
 */
#include "findings/wast-reduce/edit.h"
#include "findings/wast-reduce/layout.h"
#include "findings/wast-reduce/measure.h"
#include "findings/wast-reduce/search.h"
#include "findings/wast-reduce/sweep.h"
#include "lib/base/command.h"

static const char usage[] =
    "usage: wast-reduce --modules FOLDER [OPTIONS] --trial FILE --trials N -- COMMAND...\n"
    "Shrinks a directive that is miscompiled or crashes the compiler, with what it needs, and prints\n"
    "that as a script with the oracle's results as expectations.\n"
    "It writes candidates to the file, many at once. Then `COMMAND answer` is to print the oracle's\n"
    "canonical results for that file, or `COMMAND grade` its verdicts.\n" EXCERPT_USAGE
    "  --trials N        try no more candidates than this\n"
    "  --suspects NAMES  of operators that are known to be wrong. If the script passes with the\n"
    "                    values that one of them should give in its place, print only that name.\n"
    "  --wasm2wat FILE, --wasm-tools FILE\n"
    "                    to print modules as text. What neither can print stays binary\n"
    "Exits with 0, with 1 if the script shows no bug, or with 3 if a suspect explains it.\n"
    "\n"
    "usage: wast-reduce --modules FOLDER [--number N] [--all] --shape\n"
    "Prints what the directive uses: size uses operators plumbing traits\n";

enum { EXIT_EXPLAINED = 3 };

struct options {
	const char *trial, *trials, *suspects, *wasm2wat, *wasm_tools;
};

/* Modules that are only offered, and those that no assembler could read, have no code to edit. */
static bool can_be_edited(const struct excerpt *script)
{
	FOR_EACH (entry, *script)
		if (entry->action == ACTION_VALIDATE || entry->action == ACTION_LINK ||
		    (offers_module(entry->action) && !entry->binary.size))
			return false;
	return script->count;
}

/* The spec lets these give one of several results, and the oracle shows only its own. */
static bool has_relaxed(const struct excerpt *script)
{
	struct excerpt needed = excerpt_copy(script);
	sweep(&needed);
	bool has_any = effects_of_script(&needed) & OPEN_RESULT;
	excerpt_free(&needed);
	return has_any;
}

static struct excerpt without(const struct excerpt *script, const char *suspects)
{
	struct draft draft = {.script = excerpt_copy(script)};
	FOR_EACH (entry, *script)
		for (uint32_t function = 0; open_module(&draft, entry->number) &&
		                            function < count_parts(draft.module, KIND_FUNCTION);
		     function++) {
			if (!open_function(&draft, function))
				continue;
			for (uint32_t place = (uint32_t)draft.body.code.count; place--;)
				if (!draft.body.expressions[place].is_cut &&
				    has_word(suspects, draft.body.code.at[place].operation->name))
					take_out(&draft, place);
			draft.has_changed = commit(&draft.body);
		}
	close_module(&draft);
	return draft.script;
}

/* The first whose absence, with that of those before it, makes the script pass. Or NULL. */
static const char *find_culprit(const struct excerpt *script, const char *suspects)
{
	LIST(struct trial) trials = {0};
	LIST(const char *) names = {0};
	struct text absent = {0};
	trace_values(script);
	for (char *rest = duplicate(suspects), *suspect; (suspect = next_word(&rest, ' '));) {
		text_printf(&absent, "%s ", APPEND(names, suspect));
		APPEND(trials, (struct trial){.script = without(script, absent.data)});
	}
	run_trials(trials.at, trials.count);
	for (size_t i = 0; i < trials.count; i++)
		if (trials.at[i].fate == GRADED && verdict_of(trials.at[i].verdict.kind) == PASS)
			return names.at[i];
	return NULL;
}

struct printer {
	const char *command[8]; /* to which the module's path is added */
	bool keeps_types;
	const char *path;
};

static bool put_printed_fields(struct text *out, struct bytes binary, const void *context)
{
	struct printer printer = *(const struct printer *)context;
	if (!*printer.command) {
		put_binary_fields(out, binary);
		return true;
	}
	size_t words = 0;
	while (printer.command[words])
		words++;
	write_file(printer.command[words] = printer.path, binary);
	struct text text, errors;
	return run_to_end((char *const *)printer.command, &text, &errors) &&
	       lay_out_fields(out, text_bytes(&text), printer.keeps_types);
}

/* Text is assembled again, and may then lose what the bug needs. The plainest that keeps it wins.
 */
static void print_trial(const struct trial *trial, struct options options)
{
	const struct printer printers[] = {
	    {.command = {options.wasm2wat, "--enable-all", "--fold-exprs", "--generate-names",
	                 "--inline-exports", "--no-check"}},
	    {.command = {options.wasm_tools, "print", "--fold-instructions", "--name-unnamed"}},
	};
	struct text script = {0};
	for (size_t i = 0; i < 2 * COUNT(printers); i++) {
		struct printer printer = printers[i / 2];
		printer.keeps_types = i % 2;
		printer.path = format("%s.wasm", options.trial);
		text_clear(&script);
		size_t directives = *printer.command && **printer.command
		                        ? put_trial(&script, trial, put_printed_fields, &printer)
		                        : 0;
		struct trial as_text = {.fate = GRADED};
		if (directives &&
		    (as_text.verdict = grade_text(&script, directives), fails_alike(&as_text, trial))) {
			printf(";; %s\n%s", as_text.verdict.reason, script.data);
			return;
		}
	}
	text_clear(&script);
	put_trial(&script, trial, put_printed_fields, &(struct printer){0});
	printf(";; %s\n%s", trial->verdict.reason, script.data);
}

static int reduce_script(struct excerpt script, struct options options)
{
	struct trial trial = {.script = script};
	if (!can_be_edited(&script))
		return EXIT_DIFFERENT;
	do
		run_trials(&trial, 1);
	while (trial.fate == ENDLESS && raise_budget());
	if (!shows_bug(&trial) || (trial.verdict.kind != COMPILER_CRASH && has_relaxed(&script)))
		return EXIT_DIFFERENT;

	const char *culprit = *options.suspects ? find_culprit(&script, options.suspects) : NULL;
	if (culprit) {
		puts(culprit);
		return EXIT_EXPLAINED;
	}
	trial = reduce(trial, flag_number("trials", options.trials));
	print_trial(&trial, options);
	return 0;
}

int main(int argc, char **argv)
{
	struct excerpt_choice choice = {0};
	struct options options = {.suspects = ""};
	bool shows_shape = false;
	char **command = parse_flags(argc, argv, usage,
	                             (struct flag[]){EXCERPT_FLAGS(choice),
	                                             {"trial", &options.trial, NULL},
	                                             {"trials", &options.trials, NULL},
	                                             {"suspects", &options.suspects, NULL},
	                                             {"wasm2wat", &options.wasm2wat, NULL},
	                                             {"wasm-tools", &options.wasm_tools, NULL},
	                                             {"shape", NULL, &shows_shape},
	                                             {0}});
	if (!shows_shape && (!options.trial || !options.trials || !command[0]))
		die("needs --shape, or --trial, --trials and a command; try --help");
	struct excerpt script = excerpt_read(choice);
	int status = 0;
	if (shows_shape) {
		if (script.count && !offers_module(last_entry(&script)->action))
			sweep(&script);
		shape_write(stdout, (struct shape[]){shape_of(&script)});
	} else {
		trials_start(options.trial, command);
		status = reduce_script(script, options);
	}
	close_file(stdout, "the script");
	return status;
}
