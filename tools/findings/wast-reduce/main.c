/* wast-reduce: reads a script whose last directive shows a bug; writes a smaller one that does. */
#include "findings/wast-reduce/code.h"
#include "findings/wast-reduce/edit.h"
#include "findings/wast-reduce/fold.h"
#include "findings/wast-reduce/measure.h"
#include "findings/wast-reduce/search.h"
#include "findings/wast-reduce/sweep.h"

static const char usage[] =
    "usage: wast-reduce --trial FILE --trials N [--suspects OPERATORS] -- COMMAND... <SCRIPT\n"
    "Shrinks a script whose last directive is miscompiled or crashes the compiler, and prints it\n"
    "with the oracle's results as expectations. Modules should be folded text with names.\n"
    "It writes candidates to the file, many at once. Then `COMMAND answer` is to print the oracle's\n"
    "canonical results for that file, or `COMMAND grade` its verdicts.\n"
    "  --trials N            try no more candidates than this\n"
    "  --suspects OPERATORS  known to be wrong. If the script passes with the values that one of\n"
    "                        them should give in its place, print only that operator.\n"
    "Exits with 0, with 1 if the script shows no bug, or with 3 if a suspect explains it.\n"
    "\n"
    "usage: wast-reduce --shape <SCRIPT\n"
    "Prints what the script's actions use: size uses operators plumbing traits\n";

enum { EXIT_EXPLAINED = 3 };

/* wasm2wat prints a constant of several instructions as one list, which no assembler reads. */
static void mend_constant(struct node *field)
{
	FOR_EACH (child, field->children) {
		struct node *list = *child;
		const struct node *last = list->is_list ? last_child(list) : NULL;
		if (!last || last->is_list || !operator_named(last->word) || is(list, "offset item"))
			continue;
		insert_child(list, 0, new_node("%s", list->word));
		list->word = "offset";
		if (!is(field, "global"))
			return;
		while (list->children.count)
			insert_child(field, list->place + 1, detach(last_child(list)));
		discard(list);
		return;
	}
}

static struct node *read_bare_script(void)
{
	struct text text = read_file("-");
	struct node *script = parse_script("<stdin>", text_bytes(&text));
	for (size_t i = 0; child_at(script, i); i++) {
		struct node *directive = child_at(script, i);
		if (after(directive->word, "assert_") && child_at(directive, 0))
			replace(directive, child_at(directive, 0));
		if (!is(child_at(script, i), "module register " ACTIONS))
			die("directive %zu is no module, registration or action", i + 1);
	}
	WALK (node, script)
		if (is(node, "global elem data") && is(node->parent, "module"))
			mend_constant(node);
	if (!script->children.count)
		die("the script is empty");
	refold(script);
	free(text.data);
	return script;
}

/* The spec lets these give one of several results, and the oracle shows only its own. */
static bool has_relaxed(struct node *script)
{
	WALK (node, script)
		if (node->is_list && strstr(node->word, ".relaxed_"))
			return true;
	return false;
}

static struct node *without(const struct node *original, const char *suspect)
{
	struct node *script = copy_tree(original);
	node_list uses = {0};
	WALK (node, script)
		if (is(node, suspect) && is_instruction(node))
			APPEND(uses, node);
	while (uses.count)
		take_out(uses.at[--uses.count]);
	free(uses.at);
	return script;
}

/* The first whose absence, with that of those before it, makes the script pass. Or NULL. */
static const char *find_culprit(const struct node *script, char *suspects)
{
	LIST(struct trial) trials = {0};
	LIST(const char *) names = {0};
	trace_values(script);
	for (const char *suspect; (suspect = next_word(&suspects, ' '));) {
		const struct node *before = trials.count ? trials.at[trials.count - 1].script : script;
		struct trial trial = {.script = without(before, suspect)};
		APPEND(trials, trial);
		APPEND(names, suspect);
	}
	run_trials(trials.at, trials.count);
	const char *culprit = NULL;
	for (size_t i = trials.count; i--;) {
		if (trials.at[i].fate == GRADED && verdict_of(trials.at[i].verdict.kind) == PASS)
			culprit = names.at[i];
		free_trial(&trials.at[i]);
	}
	free(trials.at);
	free(names.at);
	return culprit;
}

static int reduce_script(struct node *script, uint64_t most_trials, const char *suspects)
{
	static struct trial trial;
	trial.script = script;
	do
		run_trials(&trial, 1);
	while (trial.fate == ENDLESS && give_more_fuel());
	if (!shows_bug(&trial) || (trial.verdict.kind != COMPILER_CRASH && has_relaxed(script)))
		return EXIT_DIFFERENT;

	const char *culprit = *suspects ? find_culprit(script, duplicate(suspects)) : NULL;
	if (culprit) {
		puts(culprit);
		return EXIT_EXPLAINED;
	}
	trial = reduce(trial, most_trials);
	printf(";; %s\n%s", trial.verdict.reason, trial.asserted.data);
	return 0;
}

int main(int argc, char **argv)
{
	const char *path = NULL, *trials = NULL, *suspects = "";
	bool shows_shape = false;
	char **command = parse_flags(argc, argv, usage,
	                             (struct flag[]){{"trial", &path, NULL},
	                                             {"trials", &trials, NULL},
	                                             {"suspects", &suspects, NULL},
	                                             {"shape", NULL, &shows_shape},
	                                             {0}});
	if (!shows_shape && (!path || !trials || !command[0]))
		die("needs --shape, or --trial, --trials and a command; try --help");
	struct node *script = read_bare_script();
	int status = 0;
	if (shows_shape) {
		if (!is(last_child(script), "module"))
			sweep(script);
		shape_write(stdout, (struct shape[]){shape_of(script)});
	} else {
		trials_start(path, command);
		status = reduce_script(script, flag_number("trials", trials), suspects);
	}
	close_file(stdout, "the script");
	return status;
}
