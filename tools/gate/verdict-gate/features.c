#include "gate/verdict-gate/coverage.h"
#include "gate/verdict-gate/groups.h"

static enum feature feature_of(const struct needs_record *needs)
{
	if (!needs)
		return FEATURE_UNKNOWN;
	enum feature last = FEATURE_CORE;
	struct need_set all = needs->own;
	add_needs(&all, &needs->earlier);
	FOR_EACH_NEED (number, &all)
		last = need_numbered(number)->feature > last ? need_numbered(number)->feature : last;
	return last;
}

json_t *describe_features(const struct run *run, size_t lane)
{
	json_int_t counts[FEATURES][VERDICTS] = {0};
	FOR_EACH (script, run->scripts) {
		const struct grading *grading = &(*script)->gradings[lane];
		for (size_t i = 0; i < grading->rows.count; i++)
			if (is_assertion(&grading->rows.at[i]))
				counts[feature_of(needs_of(*script, i))][verdict_of(grading->rows.at[i].kind)]++;
	}
	json_t *features = json_array();
	for (enum feature feature = 0; feature < FEATURES; feature++)
		json_array_append_new(features,
		                      json_pack("{ss sb so}", "name", feature_titles[feature], "runs_code",
		                                feature != FEATURE_VALIDATION, "totals",
		                                by_name(counts[feature], verdict_names, VERDICTS)));
	return features;
}
