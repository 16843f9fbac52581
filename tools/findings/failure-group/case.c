#include "findings/failure-group/case.h"

#include "lib/base/map.h"

static int compare_cases(const void *a, const void *b)
{
	const struct triage_case *one = *(struct triage_case *const *)a,
	                         *other = *(struct triage_case *const *)b;
	const struct failure *first = first_failure(one), *second = first_failure(other);
	if (first->is_listed != second->is_listed)
		return first->is_listed - second->is_listed;
	if (first->turn != second->turn)
		return first->turn < second->turn ? -1 : 1;
	if (one->excerpt.size != other->excerpt.size)
		return one->excerpt.size < other->excerpt.size ? -1 : 1;
	/* The lane's key, which comes between, may differ from run to run. */
	int order = strcmp(first->lane, second->lane);
	return order ? order : strcmp(first->case_name, second->case_name);
}

case_list read_cases(const char *folder, const char *failures)
{
	case_list cases = {0};
	struct map by_name = {0};
	struct reader in = reader_open(failures);
	for (struct failure failure; failure_next(&in, &failure);) {
		struct triage_case *each = map_get(&by_name, failure.case_name);
		if (!each) {
			each = allocate(1, sizeof *each);
			map_set(&by_name, failure.case_name, each);
			APPEND(cases, each);
			char *path = format("%s/%s/excerpt.shape", folder, failure.case_name);
			if (!shape_read(path, &each->excerpt))
				die("%s is missing", path);
			free(path);
		}
		APPEND(each->failures, failure);
	}
	SORT(cases, compare_cases);
	map_free(&by_name);
	return cases;
}
