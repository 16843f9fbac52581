/* Groups the reduced cases into findings, and names them. */
#include "findings/failure-group/case.h"

#include "lib/base/map.h"

enum { MOST_WORDS_IN_A_NAME = 4, MOST_WORDS_IN_A_TITLE = 10 };

struct finding {
	const struct triage_case *simplest;
	case_list cases;
	size_t failures;
	bool is_known;
};
typedef LIST(struct finding) finding_list;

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
	return compare_reduced(&one->simplest, &other->simplest);
}

static struct finding *finding_for(finding_list findings, const struct triage_case *reduced)
{
	FOR_EACH (finding, findings)
		if (covers(finding->simplest, reduced))
			return finding;
	return NULL;
}

static finding_list group(case_list cases)
{
	case_list reduced = {0};
	FOR_EACH (each, cases)
		if ((*each)->state == REDUCED && !first_failure(*each)->is_listed)
			APPEND(reduced, *each);
	SORT(reduced, compare_reduced);
	finding_list findings = {0};
	FOR_EACH (each, reduced)
		if (!finding_for(findings, *each))
			APPEND(findings, (struct finding){.simplest = *each});
	free(reduced.at);

	FOR_EACH (each, cases) {
		if (!(*each)->explanation || first_failure(*each)->is_listed)
			continue;
		struct finding *finding = finding_for(findings, (*each)->explanation);
		APPEND(finding->cases, *each);
		finding->failures += (*each)->failures.count;
		finding->is_known |= (*each)->explanation->is_known;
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

static char *title_of(const struct triage_case *simplest)
{
	if (*first_failure(simplest)->crash)
		return duplicate(first_failure(simplest)->crash);
	char *symptom = duplicate(first_failure(simplest)->symptom);
	for (char *at = symptom; (at = strchr(at, '-'));)
		*at = ' ';
	return format("%s with %s", symptom, parts_of(&simplest->reduced, ", ", MOST_WORDS_IN_A_TITLE));
}

/* Instructions' names come from a script, which may hold anything. */
static char *name_of(const struct triage_case *simplest, struct map *taken)
{
	char *stem = *first_failure(simplest)->crash
	                 ? duplicate("compiler-crash")
	                 : parts_of(&simplest->reduced, "-", MOST_WORDS_IN_A_NAME);
	for (char *at = stem; *(at += strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789._-"));)
		*at = '_';
	char *name = format("%.100s.wast", stem);
	for (size_t copy = 2; !map_add(taken, name); copy++)
		name = format("%.100s-%zu.wast", stem, copy);
	return name;
}

static char *lanes_of(const struct finding *finding)
{
	struct text lanes = {0};
	text_put(&lanes, first_failure(finding->simplest)->lane);
	FOR_EACH (each, finding->cases)
		if (!has_word(lanes.data, first_failure(*each)->lane))
			text_printf(&lanes, " %s", first_failure(*each)->lane);
	return lanes.data;
}

void print_findings(case_list cases, FILE *places)
{
	struct map names = {0};
	finding_list findings = group(cases);
	FOR_EACH (finding, findings) {
		const char *name = name_of(finding->simplest, &names), *title = title_of(finding->simplest);
		printf("%s\t%s\t%zu\t%s\t%s\t%s\n", name, lanes_of(finding), finding->failures, title,
		       finding->is_known ? "known" : "new", finding->simplest->result);
		FOR_EACH (each, finding->cases)
			FOR_EACH (failure, (*each)->failures)
				fprintf(places, "%s\t%s\t%s\t%s\t%s\n", failure->lane, failure->module_key,
				        failure->key, name, title);
	}
}
