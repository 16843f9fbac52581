#include "findings/failure-group/lanes.h"

#include "findings/failure-group/jobs.h"

enum site_kind { OTHER_LANE, TIER, RELEASE };
static const char *const site_kinds[] = {"lane", "tier", "release"};

struct site {
	const char *for_lane;
	enum site_kind kind;
	const char *name, *work, *lane, *key;
};

static struct map targets, engines;
static LIST(struct site) sites;

void read_lanes(const char *path)
{
	static const char *const kinds[] = {"compiler", "engine"};
	for (struct reader in = reader_open(path); record_next(&in, 3);) {
		map_set(&targets, in.field[0], duplicate(in.field[1]));
		if (RECORD_CHOICE(&in, 2, kinds))
			map_add(&engines, in.field[0]);
	}
}

const char *target_of(const char *lane)
{
	const char *title = map_get(&targets, lane);
	return title ? title : "";
}

bool may_be_security_matter(const struct failure *failure)
{
	/* These traps are all that keeps an access, a call or a cast within the instance. */
	static const char *const guarding_traps[] = {"out of bounds", "element", "type mismatch",
	                                             "null", "cast"};
	if (!map_get(&engines, failure->lane))
		return false;
	for (size_t i = 0; i < COUNT(guarding_traps); i++)
		if (has_word("missing-trap wrong-trap", failure->symptom) &&
		    strstr(failure->message, guarding_traps[i]))
			return true;
	return has_word("crash broken-convention " CRASH_OF_COMPILER, failure->symptom);
}

void read_sites(const char *path)
{
	for (struct reader in = reader_open(path); record_next(&in, 6);)
		APPEND(sites, (struct site){duplicate(in.field[0]),
		                            (enum site_kind)RECORD_CHOICE(&in, 1, site_kinds),
		                            duplicate(in.field[2]), duplicate(in.field[3]),
		                            duplicate(in.field[4]), duplicate(in.field[5])});
}

/* NULL if the site is for another lane's findings. */
static char *outcome_path(const struct finding *finding, const struct site *site)
{
	const struct triage_case *simplest = simplest_of(finding);
	return same(site->for_lane, first_failure(simplest)->lane)
	           ? format("%s/in.%s.%s", simplest->result, site->lane, site->key)
	           : NULL;
}

void add_comparisons(const struct finding *finding)
{
	FOR_EACH (site, sites) {
		char *path = outcome_path(finding, site);
		if (path && file_is_missing(path))
			add_job(format("compare %s %s %s", path, site->work, site->lane));
		free(path);
	}
}

enum outcome_there { PASSES, FAILS_ALIKE, FAILS_OTHERWISE, DOES_NOT_RUN };

/* The file has the verdict on the script's last directive. */
static enum outcome_there read_outcome(const char *path, const struct failure *own)
{
	struct reader in = reader_open(path);
	enum outcome_there outcome = DOES_NOT_RUN;
	while (record_next(&in, 1)) {
		struct verdict_record verdict = verdict_read(&in);
		char *message = message_of(&verdict);
		if (verdict_of(verdict.kind) == PASS)
			outcome = PASSES;
		else if (verdict_of(verdict.kind) == FAIL || verdict.kind == COMPILER_CRASH)
			outcome = same(symptom_of(&verdict), own->symptom) && same(message, own->message)
			              ? FAILS_ALIKE
			              : FAILS_OTHERWISE;
		free(message);
	}
	return outcome;
}

struct comparison compare(const struct finding *finding)
{
	static const char *const outcomes[] = {"passes", "fails in the same way",
	                                       "fails in another way", "cannot be run"};
	struct comparison comparison = {0};
	FOR_EACH (site, sites) {
		char *path = outcome_path(finding, site);
		if (!path)
			continue;
		enum outcome_there outcome = read_outcome(path, simplest_of(finding)->reduced.failure);
		text_printf(&comparison.lines, "- In the %s %s, the script %s.\n", site_kinds[site->kind],
		            site->name, outcomes[outcome]);
		if (site->kind != RELEASE && outcome == PASSES)
			add_word(site->kind == TIER ? &comparison.passing_tiers : &comparison.passing_lanes,
			         site->name);
		if (site->kind == RELEASE && outcome == FAILS_ALIKE) {
			comparison.first_release =
			    comparison.first_release ? comparison.first_release : site->name;
			comparison.mending_release = NULL;
		}
		if (site->kind == RELEASE && outcome == PASSES && comparison.first_release &&
		    !comparison.mending_release)
			comparison.mending_release = site->name;
		free(path);
	}
	return comparison;
}
