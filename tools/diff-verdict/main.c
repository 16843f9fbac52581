/* diff-verdict: reads what was expected and what happened; writes a verdict on each. */
#include "diff-verdict/script.h"

static const char usage[] =
    "usage: diff-verdict [--oracle RESULTS] [--isolated RESULTS] DIRECTIVES [RESULTS]\n"
    "Compares canonical results with what wast-split's directives expect. Prints:\n"
    "  line keyword verdict detail kind reason export module-key key\n"
    "  --oracle RESULTS    another engine's, to say whose fault each failure is\n"
    "  --isolated RESULTS  those of a run with each assertion isolated\n"
    "Exits with 1 if any directive fails, and with 2 if a record is damaged or missing.\n";

int main(int argc, char **argv)
{
	struct script_inputs script = {0};
	char **operands = parse_flags(argc, argv, usage,
	                              (struct flag[]){{"oracle", &script.oracle, NULL},
	                                              {"isolated", &script.isolated, NULL},
	                                              {0}});
	if (!operands[0])
		die("needs a file of directives; try --help");
	script.directives = operands[0];
	script.results = operands[1];
	return judge_script(script) ? EXIT_DIFFERENT : 0;
}
