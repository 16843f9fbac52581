#include "grade/script-company/company.h"
#include "lib/record/plan.h"
#include "lib/record/result.h"
#include "lib/record/verdict.h"

static bool has_note(const struct step *step)
{
	return *step->note || (step->instance && *step->instance->note);
}

/* A failure and a doubt need the oracle, and much else may come of the company's size. */
static bool is_settled(const struct step *step, struct result result, enum verdict_kind kind)
{
	if (is_in_doubt(&result) || *result.first_attempt)
		return false;
	if (kind == NOT_MODELLED)
		return has_note(step);
	if (kind == NOT_APPLICABLE)
		return result.cause == NO_CAUSE;
	return verdict_of(kind) == PASS || kind == CLEAN_DECLINE;
}

void company_print_settled(const struct company *company)
{
	static struct plan plan;
	plan_read(&plan, format("%s/modules/plan", company->folder));
	const char *graded = format("%s/%s.results", company->folder, company->lane);
	struct reader results = reader_open(format("%s/results", graded));
	struct reader rows = reader_open(format("%s/rows", graded));
	FOR_EACH (member, company->members) {
		bool is_whole = true;
		for (uint32_t i = member->first; i < member->first + member->count; i++) {
			if (i >= plan.steps.count || !record_next(&rows, 1))
				die_at(rows.name, rows.line, "verdicts are missing");
			is_whole &=
			    is_settled(&plan.steps.at[i], result_of(&results, i + 1), verdict_read(&rows).kind);
		}
		if (is_whole)
			printf("%s\t%" PRIu32 "\t%" PRIu32 "\n", member->folder, member->first, member->count);
	}
}
