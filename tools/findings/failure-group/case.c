#include "findings/failure-group/case.h"

#include "lib/base/map.h"

const struct triage_case *reduced_for(const struct triage_case *each)
{
	while (each->state == EXPLAINED)
		each = each->explanation;
	return each->state == REDUCED ? each : NULL;
}

case_list read_cases(const char *failures)
{
	case_list cases = {0};
	struct map by_name = {0};
	struct reader in = reader_open(failures);
	for (struct failure failure; failure_next(&in, &failure);) {
		struct triage_case *each = map_get(&by_name, failure.case_name);
		if (!each) {
			each = allocate(1, sizeof *each);
			each->state = failure.blame == BLAME_MISCOMPILE ? WAITING : NO_BUG_SHOWN;
			map_set(&by_name, failure.case_name, each);
			APPEND(cases, each);
		}
		APPEND(each->failures, failure);
	}
	map_free(&by_name);
	return cases;
}

bool read_excerpt(struct triage *triage, const struct triage_case *each, bool with_all_actions,
                  struct shape *shape)
{
	const struct failure *failure = first_failure(each);
	char *path = format("%s/%s/%s.shape", triage->folder, failure->case_name,
	                    with_all_actions ? "whole" : "excerpt");
	bool is_cut = shape_read(path, shape);
	/* Equal scripts have the same cases, and two jobs must not write one file. */
	if (!is_cut && !strstr(text_string(&triage->jobs), path))
		text_printf(&triage->jobs, "cut %s %s %" PRIu32 "%s\n", path, failure->folder,
		            failure->number, with_all_actions ? " --all" : "");
	free(path);
	return is_cut;
}

static int compare_cases(const void *a, const void *b)
{
	const struct triage_case *one = *(struct triage_case *const *)a,
	                         *other = *(struct triage_case *const *)b;
	const struct failure *first = first_failure(one), *second = first_failure(other);
	if (one->turn != other->turn)
		return one->turn < other->turn ? -1 : 1;
	if (one->excerpt.size != other->excerpt.size)
		return one->excerpt.size < other->excerpt.size ? -1 : 1;
	/* The lane's key, which comes between, may differ from run to run. */
	int order = strcmp(first->lane, second->lane);
	return order ? order : strcmp(first->case_name, second->case_name);
}

static void read_turns(case_list cases, const char *path)
{
	struct map by_name = {0};
	FOR_EACH (each, cases)
		if ((*each)->state == WAITING) {
			(*each)->state = PASSED_OVER;
			map_set(&by_name, first_failure(*each)->case_name, *each);
		}
	for (struct reader in = reader_open(path); record_next(&in, 2);) {
		struct triage_case *each = map_get(&by_name, in.field[0]);
		if (!each)
			die_at(in.name, in.line, "no miscompile is of this case");
		each->state = WAITING;
		each->turn = record_number(&in, 1);
	}
	map_free(&by_name);
}

void cut_cases(struct triage *triage, const char *turns)
{
	FOR_EACH (each, triage->cases)
		if ((*each)->state == WAITING)
			read_excerpt(triage, *each, false, &(*each)->excerpt);
	if (turns)
		read_turns(triage->cases, turns);
	SORT(triage->cases, compare_cases);
}
