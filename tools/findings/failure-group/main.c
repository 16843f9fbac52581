/* failure-group: reads failures and what reducing them has left; writes the next work, or findings.
 */
#include "findings/failure-group/case.h"

static const char usage[] =
    "usage: failure-group --cases FOLDER MODE <FAILURES\n"
    "Reads failure-list's records. FOLDER/CASE/excerpt.shape has the shape of each case.\n"
    "  --next         print the cases to reduce now, which may be done all at once:\n"
    "                   result case lane folder number suspects\n"
    "                 Each is to leave in the folder `result` its reduced.shape, a culprit or\n"
    "                 neither, and then the file `done`. Ask again until there are none.\n"
    "  --places FILE  print the findings: name lanes failures title standing result\n"
    "                 and write for each failure: lane module-key key name title\n"
    "  --choose FILE  print a few of the failures in that file, which the findings least explain\n"
    "  --unrepeated   print the failures that did not fail alone\n";

static void print_wave(case_list wave)
{
	FOR_EACH (each, wave) {
		const struct failure *failure = first_failure(*each);
		printf("%s\t%s\t%s\t%s\t%" PRIu32 "\t%s\n", (*each)->result, failure->case_name,
		       failure->lane, failure->folder, failure->number, (*each)->suspects);
	}
}

static void print_unrepeated(case_list cases)
{
	FOR_EACH (each, cases)
		FOR_EACH (failure, (*each)->failures)
			if ((*each)->state == UNREPEATED && !failure->is_listed)
				failure_write(stdout, failure);
}

int main(int argc, char **argv)
{
	const char *folder = NULL, *places = NULL, *candidates = NULL;
	bool wants_next = false, wants_unrepeated = false;
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"cases", &folder, NULL},
	                            {"next", NULL, &wants_next},
	                            {"places", &places, NULL},
	                            {"choose", &candidates, NULL},
	                            {"unrepeated", NULL, &wants_unrepeated},
	                            {0}});
	if (!folder || wants_next + wants_unrepeated + (places != NULL) + (candidates != NULL) != 1)
		die("needs --cases and one mode; try --help");
	case_list cases = read_cases(folder, NULL), wave = next_wave(cases, folder);
	if (wants_next) {
		print_wave(wave);
	} else if (wave.count) {
		die("some cases have yet to be reduced; try --next");
	} else if (candidates) {
		print_choice(cases, read_cases(folder, candidates));
	} else if (wants_unrepeated) {
		print_unrepeated(cases);
	} else {
		FILE *file = create_file(places);
		print_findings(cases, file);
		close_file(file, places);
	}
	close_file(stdout, "records");
	return 0;
}
