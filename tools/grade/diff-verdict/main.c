/* diff-verdict: reads what was expected and what happened; writes a verdict on each. */
#include "grade/diff-verdict/script.h"
#include "lib/silicon/comparison.h"

static const char usage[] =
    "usage: diff-verdict [--oracle RESULTS] [--isolated RESULTS] [--doubt-fails] DIRECTIVES [RESULTS]\n"
    "Compares canonical results with what wast-split's directives expect. Prints:\n"
    "  line keyword verdict detail kind reason export module-key key\n"
    "  suspect blame symptom expected got marks nameless-keys doubt remedy\n"
    "  --oracle RESULTS    oracle-consult's, to settle doubt and say whose fault each failure is\n"
    "  --isolated RESULTS  those of a run with each assertion isolated\n"
    "  --doubt-fails       exit with 1 also if a result rests on state that is in doubt\n"
    "Exits with 1 if any directive fails, and with 2 if a record is damaged or missing.\n"
    "\n"
    "usage: diff-verdict --manifest FILE --sut FILE --reference FILE --out FILE [--text FILE]\n"
    "Compares an emulator's results with silicon's, and writes " REPORT_SCHEMA ".\n"
    "  --text FILE  keeps the summary that is printed\n"
    "Exits with 1 if a test diverges or the control is not detected, and with 2 if the files do\n"
    "not belong together.\n";

int main(int argc, char **argv)
{
	struct script_inputs script = {0};
	struct comparison_files files = {0};
	char **operands = parse_flags(argc, argv, usage,
	                              (struct flag[]){{"oracle", &script.oracle, NULL},
	                                              {"isolated", &script.isolated, NULL},
	                                              {"doubt-fails", NULL, &script.doubt_fails},
	                                              {"manifest", &files.manifest, NULL},
	                                              {"sut", &files.sut, NULL},
	                                              {"reference", &files.reference, NULL},
	                                              {"out", &files.out, NULL},
	                                              {"text", &files.text, NULL},
	                                              {0}});
	if (files.manifest || files.sut || files.reference || files.out || files.text) {
		if (operands[0] || script.oracle || script.isolated || script.doubt_fails)
			die("cannot judge a script and a manifest at once; try --help");
		return compare_with_silicon(files) ? 0 : EXIT_DIFFERENT;
	}
	if (!operands[0])
		die("needs a file of directives; try --help");
	script.directives = operands[0];
	script.results = operands[1];
	return judge_script(script) ? EXIT_DIFFERENT : 0;
}
