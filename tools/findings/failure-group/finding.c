#include "findings/failure-group/finding.h"

#include "findings/failure-group/likeness.h"
#include "lib/base/map.h"

static size_t count_needs(const struct shape *shape)
{
	return count_words(shape->operators) + count_words(shape->plumbing);
}

static int compare_reduced(const void *a, const void *b)
{
	const struct triage_case *one = *(struct triage_case *const *)a,
	                         *other = *(struct triage_case *const *)b;
	if (count_needs(&one->reduced.shape) != count_needs(&other->reduced.shape))
		return count_needs(&one->reduced.shape) < count_needs(&other->reduced.shape) ? -1 : 1;
	if (one->reduced.shape.size != other->reduced.shape.size)
		return one->reduced.shape.size < other->reduced.shape.size ? -1 : 1;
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
		    seem_one_bug(&simplest_of(finding)->reduced, &reduced->reduced))
			return finding;
	return NULL;
}

static bool has_variant_like(const struct finding *finding, const struct triage_case *reduced)
{
	FOR_EACH (variant, finding->variants)
		if (is_same_bug(&(*variant)->reduced, &reduced->reduced))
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

size_t count_new(finding_list findings)
{
	size_t count = 0;
	FOR_EACH (finding, findings)
		count += !finding->is_known;
	return count;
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
