/* wast-excerpt: reads a script's records; writes a standalone script for one of its directives. */
#include "findings/wast-excerpt/excerpt.h"

static const char usage[] =
    "usage: wast-excerpt --modules FOLDER --number N [--all] [-- DISASSEMBLER...]\n"
    "Prints directive N, the earlier ones that write state which it may read, and their modules.\n"
    "The folder holds the modules, wast-split's records as 'split', and wast-plan's as 'plan'.\n"
    "A disassembler is given each binary, and what it prints stands for that module.\n"
    "  --all  keep every earlier action on those modules, whatever its code is meant to do\n";

static void read_sources(struct excerpt *excerpt)
{
	excerpt->sources = allocate(excerpt->plan.steps.count + 1, sizeof *excerpt->sources);
	struct reader in = reader_open(format("%s/split", excerpt->folder));
	for (struct directive directive; directive_next(&in, &directive);) {
		if (in.line > excerpt->plan.steps.count)
			die_at(in.name, in.line, "this directive is not in the plan");
		excerpt->sources[in.line] =
		    (struct source){duplicate(directive.keyword), duplicate(directive.name),
		                    duplicate(directive.expected), false};
	}
}

static void keep_earlier(struct excerpt *excerpt, bool keeps_all)
{
	const struct step *target = excerpt->target;
	bool may_read = target->reads_state || offers_module(target->action);
	for (const struct step *step = excerpt->plan.steps.at; step < target; step++)
		excerpt->sources[step->number].is_kept =
		    step->group == target->group &&
		    (step->action == ACTION_INVOKE || is_host_action(step->action) ||
		     step->action == ACTION_INSTANTIATE) &&
		    (keeps_all || (may_read && step->writes_state));
}

/* Needs point backwards, so one pass from the end finds them all. */
static void keep_what_is_needed(struct excerpt *excerpt)
{
	struct source *sources = excerpt->sources;
	for (uint32_t number = excerpt->target->number; number; number--) {
		const struct step *step = &excerpt->plan.steps.at[number - 1];
		if (sources[number].is_kept && step->instance)
			sources[step->instance->number].is_kept = true;
		for (uint32_t i = 0; sources[number].is_kept && i < step->import_count; i++)
			if (step->imports[i].provider)
				sources[step->imports[i].provider->number].is_kept = true;
	}
}

int main(int argc, char **argv)
{
	static struct excerpt excerpt;
	const char *number = NULL;
	bool keeps_all = false;
	excerpt.disassembler = parse_flags(argc, argv, usage,
	                                   (struct flag[]){{"modules", &excerpt.folder, NULL},
	                                                   {"number", &number, NULL},
	                                                   {"all", NULL, &keeps_all},
	                                                   {0}});
	if (!excerpt.folder || !number)
		die("needs --modules and --number; try --help");
	plan_read(&excerpt.plan, format("%s/plan", excerpt.folder));
	read_sources(&excerpt);
	uint64_t target = flag_number("number", number);
	if (target < 1 || target > excerpt.plan.steps.count)
		die("there is no directive %" PRIu64, target);
	excerpt.target = &excerpt.plan.steps.at[target - 1];

	excerpt.sources[target].is_kept = true;
	keep_earlier(&excerpt, keeps_all);
	keep_what_is_needed(&excerpt);
	print_excerpt(&excerpt);
	close_file(stdout, "the script");
	return 0;
}
