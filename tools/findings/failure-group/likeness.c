/* Whether two cases show one bug, judged by what their scripts are made of. */
#include "findings/failure-group/case.h"

#include "lib/wasm/host/operator.h"

#define TYPES "f32 f64 i64 v128"
#define CONTROL "br br_if br_table call call_indirect if loop return select"

bool same_shape(const struct shape *a, const struct shape *b)
{
	return same(a->operators, b->operators) && same(a->plumbing, b->plumbing) &&
	       same(a->traits, b->traits);
}

bool is_one_operator(const struct shape *shape)
{
	return shape->uses == 1 && !*shape->traits && has_words(TYPES, shape->plumbing);
}

/* Unless it stands alone, plain arithmetic only keeps values alive or carries them to the result.
 */
static bool is_filler(const struct shape *shape, const char *name)
{
	const struct operator_type *type = operator_named(name);
	return type && same(type->family, "arithmetic") && !is_one_operator(shape);
}

static bool are_akin(const char *name, const char *other)
{
	const struct operator_type *a = operator_named(name), *b = operator_named(other);
	return a && b && same(a->family, b->family) && !same(a->family, "arithmetic") &&
	       a->operands[0] == b->operands[0];
}

static bool has_operators_of(const struct shape *smaller, const char *operators, bool takes_kin)
{
	char *wanted = duplicate(smaller->operators), *rest = wanted;
	bool has_all = true;
	for (const char *name; has_all && (name = next_word(&rest, ' '));) {
		char *present = duplicate(operators), *others = present;
		has_all = is_filler(smaller, name);
		for (const char *other; !has_all && (other = next_word(&others, ' '));)
			has_all = same(name, other) || (takes_kin && are_akin(name, other));
		free(present);
	}
	free(wanted);
	return has_all;
}

static bool needs_an_operator(const struct shape *shape)
{
	return !has_operators_of(shape, "", false);
}

bool resembles(const struct shape *smaller, const struct shape *larger)
{
	return has_operators_of(smaller, larger->operators, true) &&
	       has_words(larger->plumbing, smaller->plumbing) &&
	       has_words(larger->traits, smaller->traits);
}

/* Where several operators must meet for a bug, others of their families mostly do as well. */
bool is_within(const struct shape *smaller, const struct shape *larger)
{
	return resembles(smaller, larger) &&
	       (smaller->uses > 1 || has_operators_of(smaller, larger->operators, false));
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

static bool agree_on(const char *words, const char *a, const char *b)
{
	char *copy = duplicate(words), *rest = copy;
	bool agree = true;
	for (const char *word; agree && (word = next_word(&rest, ' '));)
		agree = has_word(a, word) == has_word(b, word);
	free(copy);
	return agree;
}

/*
 * Of two that need no operator. A jump that goes astray may show in a sum or in a local, and a want
 * of registers in any long sum.
 */
static bool take_same_route(const struct shape *a, const struct shape *b)
{
	if (!same(a->traits, b->traits) || !agree_on(CONTROL, a->plumbing, b->plumbing))
		return false;
	bool is_straight = agree_on(CONTROL, a->plumbing, "");
	return !is_straight || (a->uses && b->uses && agree_on(TYPES, a->plumbing, b->plumbing));
}

/* A shape of types alone is within too many others to say anything of them. */
static bool is_telling(const struct shape *shape)
{
	return *shape->traits || !has_words(TYPES, shape->plumbing);
}

bool covers(const struct triage_case *smaller, const struct triage_case *larger)
{
	const struct failure *one = first_failure(smaller), *other = first_failure(larger);
	const struct shape *small = &smaller->reduced, *large = &larger->reduced;
	if (*one->crash || *other->crash)
		return same(one->crash, other->crash);
	if (same_shape(small, large))
		return true;
	if (!same(one->lane, other->lane))
		return false;
	if (needs_an_operator(small))
		return needs_no_more(small, large);
	if (!needs_an_operator(large) && take_same_route(small, large))
		return true;
	/* Plumbing is everywhere, so under other traits it is more likely another bug. */
	return !small->uses && is_telling(small) && same(small->traits, large->traits) &&
	       is_within(small, large);
}
