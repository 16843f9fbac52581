#include "failure-group/case.h"

#include "lib/map.h"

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

bool is_within(const struct shape *smaller, const struct shape *larger)
{
	return has_words(larger->operators, smaller->operators) &&
	       has_words(larger->plumbing, smaller->plumbing) &&
	       has_words(larger->traits, smaller->traits);
}

bool same_shape(const struct shape *a, const struct shape *b)
{
	return same(a->operators, b->operators) && same(a->plumbing, b->plumbing) &&
	       same(a->traits, b->traits);
}

/* A shape of types alone is within too many others to say anything of them. */
static bool is_telling(const struct shape *shape)
{
	return *shape->traits || !has_words("f32 f64 i64 v128", shape->plumbing);
}

/* Beside an operator, these are only one of many ways to give it values and to see its effect. */
static bool needs_no_more(const struct shape *smaller, const struct shape *larger)
{
	char *ways = format("data i32.load i32.store i64.load i64.store global.get global.set i64 %s",
	                    larger->plumbing);
	struct shape widened = *larger;
	widened.plumbing = ways;
	bool is_enough = is_within(smaller, &widened);
	free(ways);
	return is_enough;
}

/* Where a jump went astray shows in a sum or in a local, whichever the program happened to have. */
static bool differ_in_how_it_shows(const struct shape *a, const struct shape *b)
{
	char *of_a = format("i64 local.set %s", a->plumbing),
	     *of_b = format("i64 local.set %s", b->plumbing);
	bool are_alike = has_words(of_a, b->plumbing) && has_words(of_b, a->plumbing) &&
	                 same(a->traits, b->traits) && has_words("i32.add i64.add", a->operators) &&
	                 has_words("i32.add i64.add", b->operators) &&
	                 (has_word(a->plumbing, "br_table") || has_word(a->plumbing, "br_if") ||
	                  has_word(a->plumbing, "if"));
	free(of_a);
	free(of_b);
	return are_alike;
}

bool covers(const struct triage_case *smaller, const struct triage_case *larger)
{
	const struct failure *one = first_failure(smaller), *other = first_failure(larger);
	if (*one->crash || *other->crash)
		return same(one->crash, other->crash);
	if (same_shape(&smaller->reduced, &larger->reduced))
		return true;
	if (!same(one->lane, other->lane))
		return false;
	if (differ_in_how_it_shows(&smaller->reduced, &larger->reduced))
		return true;
	if (*smaller->reduced.operators)
		return needs_no_more(&smaller->reduced, &larger->reduced);
	/* Plumbing is everywhere, so under other traits it is more likely another bug. */
	return is_telling(&smaller->reduced) && same(smaller->reduced.traits, larger->reduced.traits) &&
	       is_within(&smaller->reduced, &larger->reduced);
}
