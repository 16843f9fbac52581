/* stress-gen: writes scripts that are aimed at code generators. See docs/stress.md. */
#include "generate/stress-gen/stress.h"

static const char usage[] =
    "usage: stress-gen --list | [--open-nans FILE] NAME\n"
    "Prints a script of the stress suite, whose actions are bare invokes for wast-expect.\n"
    "  --list  print the names of the scripts instead\n"
    "  --open-nans FILE  gets the numbers of the actions that may return a computed NaN\n";

static const struct {
	const char *name;
	void (*write)(void);
} others[] = {
    {"memory-loads", write_loads},
    {"memory-stores", write_stores},
    {"memory-bounds", write_bounds},
    {"signatures-direct", write_direct_calls},
    {"signatures-indirect", write_indirect_calls},
};

static void list_scripts(void)
{
	for (size_t i = 0; context_at(i); i++)
		puts(context_at(i)->name);
	for (size_t i = 0; i < COUNT(others); i++)
		puts(others[i].name);
}

static bool write_script(const char *name)
{
	for (size_t i = 0; context_at(i); i++)
		if (same(context_at(i)->name, name)) {
			write_crossing(context_at(i));
			return true;
		}
	for (size_t i = 0; i < COUNT(others); i++)
		if (same(others[i].name, name)) {
			others[i].write();
			return true;
		}
	return false;
}

int main(int argc, char **argv)
{
	bool lists = false;
	const char *open_nans = NULL;
	char **operands =
	    parse_flags(argc, argv, usage,
	                (struct flag[]){{"list", NULL, &lists}, {"open-nans", &open_nans, NULL}, {0}});
	if (lists == (operands[0] != NULL))
		die("needs --list or the name of a script; try --help");
	if (lists)
		list_scripts();
	else if (!write_script(operands[0]))
		die("there is no script '%s'; try --list", operands[0]);
	if (open_nans)
		write_file(open_nans, bytes_of(text_string(&open_actions)));
	close_file(stdout, "the script");
	return 0;
}
