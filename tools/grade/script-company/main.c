/* script-company: joins small scripts so that they are graded as one, and parts their verdicts. */
#include "grade/script-company/company.h"

static const char usage[] =
    "usage: script-company --in FOLDER --join LEAST SCRIPT-FOLDER...\n"
    "Fills FOLDER/modules from those scripts that are small and share nothing with the host.\n"
    "Exits with 1 if fewer than LEAST are.\n"
    "\n"
    "usage: script-company --in FOLDER --lane LANE\n"
    "Once the company is graded, prints the scripts that need no run of their own, and their rows:\n"
    "  folder first count\n"
    "\n"
    "usage: script-company --in FOLDER --lane LANE --victim SCRIPT-FOLDER [--culprit SCRIPT-FOLDER]\n"
    "Exits with 1 unless a directive of the victim fails in the company and passes alone.\n"
    "  --culprit FOLDER  prints that script's verdicts, with a failure for the harm. If it is the\n"
    "                    victim itself, the failure is one that did not repeat.\n";

int main(int argc, char **argv)
{
	static struct company company;
	const char *least = NULL, *victim = NULL, *culprit = NULL;
	char **scripts = parse_flags(argc, argv, usage,
	                             (struct flag[]){{"in", &company.folder, NULL},
	                                             {"join", &least, NULL},
	                                             {"lane", &company.lane, NULL},
	                                             {"victim", &victim, NULL},
	                                             {"culprit", &culprit, NULL},
	                                             {0}});
	if (!company.folder || !least == !company.lane)
		die("needs --in, and either --join or --lane; try --help");
	if (least)
		return company_join(&company, scripts, flag_number("join", least)) ? 0 : EXIT_DIFFERENT;

	company_read_members(&company);
	if (victim && !culprit)
		return fails_only_in_company(&company, victim) ? 0 : EXIT_DIFFERENT;
	if (victim)
		print_with_failure(&company, victim, culprit);
	else
		company_print_settled(&company);
	close_file(stdout, "records");
	return 0;
}
