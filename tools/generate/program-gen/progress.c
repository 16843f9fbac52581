/* Says how far the search has come: all along on a terminal, and elsewhere only if it is long. */
#include "generate/program-gen/program.h"

#include <unistd.h>

enum { PERCENT_OF_A_LINE = 40 };

void show_progress(uint64_t percent_spent, uint64_t reached, uint64_t blocks)
{
	static uint64_t lines;
	bool is_terminal = isatty(STDOUT_FILENO);
	percent_spent = percent_spent < 100 ? percent_spent : 100;
	if (!is_terminal && percent_spent / PERCENT_OF_A_LINE == lines)
		return;
	lines = percent_spent / PERCENT_OF_A_LINE;
	printf(is_terminal ? "\r\033[KMaking up calls for %.24s" : "Making up calls for %s",
	       subject.name);
	printf(": %" PRIu64 "%% of budget spent, %" PRIu64 "%% reached%s", percent_spent,
	       blocks ? reached * 100 / blocks : 100, is_terminal ? "" : "\n");
	fflush(stdout);
}
