#include "findings/failure-group/finding.h"

#include "findings/failure-group/likeness.h"
#include "lib/base/map.h"

enum { MOST_WORDS_IN_A_NAME = 4, MOST_WORDS_IN_A_TITLE = 10 };

static size_t count_parts(const struct shape *shape)
{
	return count_words(shape->operators) + count_words(shape->plumbing);
}

static int compare_reduced(const void *a, const void *b)
{
	const struct triage_case *one = *(struct triage_case *const *)a,
	                         *other = *(struct triage_case *const *)b;
	if (count_parts(&one->reduced) != count_parts(&other->reduced))
		return count_parts(&one->reduced) < count_parts(&other->reduced) ? -1 : 1;
	if (one->reduced.size != other->reduced.size)
		return one->reduced.size < other->reduced.size ? -1 : 1;
	return strcmp(one->result, other->result);
}

static int compare_findings(const void *a, const void *b)
{
	const struct finding *one = a, *other = b;
	if (one->failures != other->failures)
		return one->failures > other->failures ? -1 : 1;
	return compare_reduced(one->variants.at, other->variants.at);
}

/* A case that is new never joins a finding that is known, however alike they look. */
static struct finding *finding_for(finding_list findings, const struct triage_case *reduced)
{
	FOR_EACH (finding, findings)
		if (finding->is_known == (reduced->listed != NULL) &&
		    seems_to_cover(simplest_of(finding), reduced))
			return finding;
	return NULL;
}

static bool has_variant_like(const struct finding *finding, const struct triage_case *reduced)
{
	FOR_EACH (variant, finding->variants)
		if (is_same_bug(shown_failure(*variant), &(*variant)->reduced, shown_failure(reduced),
		                &reduced->reduced))
			return true;
	return false;
}

finding_list group_cases(case_list cases)
{
	case_list reduced = {0};
	FOR_EACH (each, cases)
		if ((*each)->state == REDUCED)
			APPEND(reduced, *each);
	SORT(reduced, compare_reduced);
	finding_list findings = {0};
	FOR_EACH (each, reduced) {
		struct finding *finding = finding_for(findings, *each);
		if (!finding) {
			APPEND(findings, (struct finding){.is_known = (*each)->listed != NULL});
			finding = &findings.at[findings.count - 1];
		}
		if (!has_variant_like(finding, *each))
			APPEND(finding->variants, *each);
	}
	free(reduced.at);

	FOR_EACH (each, cases) {
		if (!reduced_for(*each))
			continue;
		struct finding *finding = finding_for(findings, reduced_for(*each));
		APPEND(finding->cases, *each);
		finding->failures += (*each)->failures.count;
	}
	SORT(findings, compare_findings);
	return findings;
}

/* A type goes without saying if an operator is named for it. */
static char *parts_of(const struct shape *shape, const char *separator, size_t most)
{
	char *words = format("%s %s %s", shape->operators, shape->plumbing, shape->traits),
	     *rest = words;
	struct text parts = {0};
	for (const char *word; most && (word = strsep(&rest, " "));) {
		char *prefix = format("%s.", word);
		if (*word && !strstr(shape->operators, prefix) && !strstr(shape->plumbing, prefix)) {
			text_printf(&parts, "%s%s", parts.size ? separator : "", word);
			most--;
		}
		free(prefix);
	}
	free(words);
	text_put(&parts, parts.size ? "" : "i32");
	return parts.data;
}

char *title_of(const struct finding *finding)
{
	const struct failure *failure = shown_failure(simplest_of(finding));
	if (is_crash_with_words(failure))
		return duplicate(failure->message);
	char *parts = parts_of(&simplest_of(finding)->reduced, ", ", MOST_WORDS_IN_A_TITLE);
	if (same(failure->symptom, CRASH_OF_COMPILER))
		return format("%s, with %s", failure->message, parts);
	char *symptom = duplicate(failure->symptom);
	for (char *at = symptom; (at = strchr(at, '-'));)
		*at = ' ';
	return format("%s with %s", symptom, parts);
}

/* Instructions' names come from a script, which may hold anything. */
char *stem_of(const struct finding *finding)
{
	if (same(shown_failure(simplest_of(finding))->symptom, CRASH_OF_COMPILER))
		return duplicate(CRASH_OF_COMPILER);
	char *stem =
	    format("%.100s", parts_of(&simplest_of(finding)->reduced, "-", MOST_WORDS_IN_A_NAME));
	for (char *at = stem; *(at += strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789._-"));)
		*at = '_';
	return stem;
}

char *lanes_of(const struct finding *finding, const char *separator)
{
	struct text lanes = {0};
	struct map seen = {0};
	FOR_EACH (variant, finding->variants) {
		const char *lane = first_failure(*variant)->lane;
		if (map_add(&seen, lane))
			text_printf(&lanes, "%s%s", lanes.size ? separator : "", lane);
	}
	map_free(&seen);
	return lanes.data;
}
