/* A directive that fails in company and passes alone was harmed by another script, or fails at
 * times. */
#include "grade/script-company/company.h"
#include "lib/record/result.h"
#include "lib/record/verdict.h"

struct graded {
	struct reader results, rows;
};

static struct graded open_graded(const char *folder, const char *lane)
{
	return (struct graded){reader_open(format("%s/%s.results/results", folder, lane)),
	                       reader_open(format("%s/%s.results/rows", folder, lane))};
}

static struct verdict_record next_verdict(struct reader *rows)
{
	if (!record_next(rows, 1))
		die_at(rows->name, rows->line, "verdicts are missing");
	return verdict_read(rows);
}

/* A company has a short time limit, so a hang there says nothing. */
static bool differs(struct result together, struct result alone)
{
	if (is_in_doubt(&together) || together.outcome == OUTCOME_HANG ||
	    after(together.first_attempt, outcome_names[OUTCOME_HANG]))
		return false;
	return *together.first_attempt || together.outcome != alone.outcome ||
	       !same(together.detail, alone.detail);
}

/* Gives the number that it has in the victim's own script, or 0 if there is none. */
static uint32_t find_failure(const struct company *company, const char *victim,
                             struct verdict_record *failure)
{
	const struct member *member = NULL;
	FOR_EACH (each, company->members)
		member = same(each->folder, victim) ? each : member;
	if (!member)
		return 0;
	static struct graded together, alone;
	together = open_graded(company->folder, company->lane);
	alone = open_graded(victim, company->lane);
	for (uint32_t i = 0; i < member->first + member->count; i++) {
		struct result result = result_of(&together.results, i + 1);
		*failure = next_verdict(&together.rows);
		if (i < member->first)
			continue;
		uint32_t number = i + 1 - member->first;
		bool is_other = differs(result, result_of(&alone.results, number));
		if (next_verdict(&alone.rows).kind == RAN_RIGHT && failure->kind == RAN_WRONG && is_other)
			return number;
	}
	return 0;
}

bool fails_only_in_company(const struct company *company, const char *victim)
{
	struct verdict_record failure;
	return find_failure(company, victim, &failure);
}

static struct verdict_record did_not_repeat(struct verdict_record failure)
{
	failure.is_intermittent = true;
	failure.doubt = DID_NOT_REPEAT;
	failure.remedy = NULL;
	failure.detail =
	    format("%s: %s; %s", blame_names[failure.blame], failure.reason, failure.doubt);
	return failure;
}

static struct verdict_record harmed(struct verdict_record own, struct verdict_record failure,
                                    const char *victim)
{
	own.kind = RAN_WRONG;
	own.blame = BLAME_UNCONFIRMED;
	own.symptom = SYMPTOM_BROKEN_CONVENTION;
	own.reason = "this script's code harmed another script that ran in the same process";
	own.doubt = "it shows only beside another script";
	own.detail = format("%s: %s: line %" PRIu32 " of %s passes alone, and beside this one %s",
	                    blame_names[own.blame], own.reason, failure.line, victim, failure.reason);
	return own;
}

static bool has_failure(const char *rows_path)
{
	bool has_failed = false;
	for (struct reader rows = reader_open(rows_path); record_next(&rows, 1);)
		has_failed |= verdict_of(verdict_read(&rows).kind) == FAIL;
	return has_failed;
}

void print_with_failure(const struct company *company, const char *victim, const char *culprit)
{
	struct verdict_record failure;
	uint32_t number = find_failure(company, victim, &failure);
	if (!number)
		die("%s does not fail in %s", victim, company->folder);
	const char *path = format("%s/%s.results/rows", culprit, company->lane);
	/* A culprit that fails already keeps the verdicts that it has in any company. */
	bool is_marked = has_failure(path);
	for (struct reader rows = reader_open(path); record_next(&rows, 1);) {
		struct verdict_record own = verdict_read(&rows);
		if (same(culprit, victim) && rows.line == number) {
			own = did_not_repeat(failure);
		} else if (!same(culprit, victim) && !is_marked && own.kind == RAN_RIGHT) {
			own = harmed(own, failure, victim);
			is_marked = true;
		}
		verdict_write(stdout, &own);
	}
}
