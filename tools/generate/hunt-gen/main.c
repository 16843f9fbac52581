/* hunt-gen: writes random programs, as a script whose actions have no expectations yet. */
#include "generate/hunt-gen/hunt.h"

static const char usage[] =
    "usage: hunt-gen --seed TEXT --first N --count N [OPTIONS] [SHAPE...]\n"
    "Prints the programs with those numbers. Each ends, and leaves nothing open but whether a memory\n"
    "or a table may grow. They mostly avoid the shapes, which are files from wast-reduce --shape.\n"
    "One that is named several times is avoided the more.\n"
    "  --lessons FILE  from hunt-learn: what the lane tends to decline, and so is seldom asked for\n"
    "  --proposals FILE  from hunt-scope: those past WebAssembly 2.0 that a program may use together\n"
    "  --switches FILE  a line for each of the compiler's settings, with a field for each alternative\n"
    "  --engine NAME   for which the script then asks for some of those\n"
    "  --cures FILE    switches that cure a known bug, one to a line, which it mostly asks for\n"
    "  --uses FILE     gets a record for each exported function: export features\n";

int main(int argc, char **argv)
{
	const char *seed = NULL, *first = NULL, *count = NULL, *lessons = NULL, *proposals = NULL,
	           *uses = "/dev/null", *switches = NULL, *cures = "/dev/null", *engine = "";
	char **shapes = parse_flags(argc, argv, usage,
	                            (struct flag[]){{"seed", &seed, NULL},
	                                            {"first", &first, NULL},
	                                            {"count", &count, NULL},
	                                            {"lessons", &lessons, NULL},
	                                            {"proposals", &proposals, NULL},
	                                            {"uses", &uses, NULL},
	                                            {"switches", &switches, NULL},
	                                            {"cures", &cures, NULL},
	                                            {"engine", &engine, NULL},
	                                            {0}});
	if (!seed || !first || !count)
		die("needs --seed, --first and --count; try --help");
	if (proposals)
		read_proposals(proposals);
	if (lessons)
		read_lessons(lessons);
	while (*shapes)
		read_finding(*shapes++);
	FILE *uses_file = create_file(uses);
	uint64_t number = flag_number("first", first);
	if (switches) {
		char *name = format("%s switches %" PRIu64, seed, number);
		seed_with(name);
		free(name);
		print_switches(switches, cures, engine);
	}
	for (uint64_t left = flag_number("count", count); left; left--, number++) {
		char *name = format("%s %" PRIu64, seed, number);
		seed_with(name);
		free(name);
		print_program(number, uses_file);
	}
	close_file(uses_file, uses);
	close_file(stdout, "the script");
	return 0;
}
