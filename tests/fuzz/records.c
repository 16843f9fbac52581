/* Directives and results, with their values and traps; then a plan and a compiler's records. */
#include "fuzz.h"
#include "grade/diff-verdict/script.h"
#include "lib/record/plan.h"

void fuzz(struct bytes input)
{
	keep_memory();
	const char *directives = as_file(0, next_part(&input)),
	           *results = as_file(1, next_part(&input));
	judge_script((struct script_inputs){directives, results, results, results, false});
	struct plan plan = {0};
	plan_read(&plan, as_file(2, next_part(&input)));
	plan_read_compiled(&plan, as_file(3, input));
}
