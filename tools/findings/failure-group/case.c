#include "findings/failure-group/case.h"

#include "findings/failure-group/jobs.h"
#include "findings/lib/sweep.h"

/* So many share each start of the compiler's runner. */
enum { PROBED_TOGETHER = 48 };

struct triage_case *reduced_for(struct triage_case *each)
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
	FOR_EACH (each, cases)
		(*each)->excerpt =
		    (struct evidence){first_failure(*each), {0, 0, "", "", ""}, UNKNOWN_CURE};
	map_free(&by_name);
	return cases;
}

struct shape shape_of_case(const struct triage *triage, const struct triage_case *each,
                           bool is_whole)
{
	const struct failure *failure = first_failure(each);
	char *path =
	    format("%s/%s%s.shape", triage->folder, failure->case_name, is_whole ? ".whole" : "");
	struct shape shape;
	if (!shape_read(path, &shape)) {
		char *modules = format("%s/modules", failure->folder);
		struct excerpt script = excerpt_cut(modules, failure->number, is_whole);
		if (!is_whole)
			sweep_for_action(&script);
		shape = shape_of(&script);
		shape_save(path, &shape);
		excerpt_free(&script);
		free(modules);
	}
	free(path);
	return shape;
}

static int smallest_first(const void *a, const void *b)
{
	const struct triage_case *one = *(struct triage_case *const *)a,
	                         *other = *(struct triage_case *const *)b;
	const struct failure *first = first_failure(one), *second = first_failure(other);
	if (one->excerpt.shape.size != other->excerpt.shape.size)
		return one->excerpt.shape.size < other->excerpt.shape.size ? -1 : 1;
	/* The lane's key, which comes between, may differ from run to run. */
	int order = strcmp(first->lane, second->lane);
	return order ? order : strcmp(first->case_name, second->case_name);
}

void cut_cases(const struct triage *triage, case_list cases)
{
	FOR_EACH (each, cases)
		if ((*each)->state == WAITING)
			(*each)->excerpt.shape = shape_of_case(triage, *each, false);
	SORT(cases, smallest_first);
}

static bool read_cure(const struct triage *triage, struct triage_case *each)
{
	char *path = format("%s/%s.cure", triage->folder, first_failure(each)->case_name);
	each->is_probed = each->is_probed || cure_read(path, &each->excerpt.cure);
	free(path);
	return each->is_probed;
}

/* The job is named for its first case. */
static void add_probe(const struct triage *triage, case_list together)
{
	const struct failure *first = first_failure(together.at[0]);
	char *path = format("%s/%s.probed", triage->folder, first->case_name);
	FILE *out = create_file(path);
	FOR_EACH (each, together)
		failure_write(out, first_failure(*each));
	close_file(out, path);
	add_job(format("probe %s %s", path, first->lane));
	free(path);
}

void probe_cases(const struct triage *triage, case_list cases)
{
	struct map lanes = {0};
	FOR_EACH (first, cases) {
		const char *lane = first_failure(*first)->lane;
		if (!map_add(&lanes, lane))
			continue;
		case_list together = {0};
		FOR_EACH (each, cases) {
			if (same(first_failure(*each)->lane, lane) && !read_cure(triage, *each))
				APPEND(together, *each);
			if (together.count == PROBED_TOGETHER ||
			    (together.count && each == &cases.at[cases.count - 1])) {
				add_probe(triage, together);
				together.count = 0;
			}
		}
		free(together.at);
	}
	map_free(&lanes);
	run_jobs();
	FOR_EACH (each, cases)
		if (!read_cure(triage, *each))
			die("%s was not probed", first_failure(*each)->case_name);
}
