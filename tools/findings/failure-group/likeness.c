#include "findings/failure-group/likeness.h"

#include "lib/wasm/host/operation.h"

#define TYPES "f32 f64 i64 v128"
#define CONTROL "br br_if br_table call call_indirect if loop return select"

bool same_symptom(const struct failure *a, const struct failure *b)
{
	return same(a->symptom, b->symptom) && same(a->message, b->message);
}

bool same_lane_and_symptom(const struct failure *a, const struct failure *b)
{
	return same(a->lane, b->lane) && same_symptom(a, b);
}

/* The message is "the compiler crashed: HOW IT ENDED: WHAT IT SAID". */
bool is_crash_with_words(const struct failure *failure)
{
	/* What a shell, an emulator or a runtime says of any crash. */
	static const char *const stock_words[] = {
	    "Aborted",
	    "Bus error",
	    "Floating point exception",
	    "Illegal instruction",
	    "Killed",
	    "Trace/breakpoint",
	    "Segmentation fault",
	    "uncaught target signal",
	    "core dumped",
	    "overflowed its stack",
	};
	const char *ending = strstr(failure->message, ": "),
	           *words = ending ? strstr(ending + 1, ": ") : NULL;
	if (!words || !same(failure->symptom, CRASH_OF_COMPILER))
		return false;
	for (size_t i = 0; i < COUNT(stock_words); i++)
		if (strstr(words, stock_words[i]))
			return false;
	return true;
}

bool same_shape(const struct shape *a, const struct shape *b)
{
	return same(a->operators, b->operators) && same(a->plumbing, b->plumbing) &&
	       same(a->traits, b->traits);
}

/* Whether each wanted word is among the words or the spare ones. */
static bool lacks_only(const char *spare, const char *words, const char *wanted)
{
	char *widened = format("%s %s", spare, words);
	bool has_all = has_words(widened, wanted);
	free(widened);
	return has_all;
}

/* An operator that loads needs something in memory, and it does not matter how that got there. */
static bool need_the_same(const struct shape *a, const struct shape *b)
{
	static const char fillers[] = "data i32.store i64.store";
	if (!strstr(a->operators, ".load"))
		return same_shape(a, b);
	return same(a->operators, b->operators) && same(a->traits, b->traits) &&
	       lacks_only(fillers, a->plumbing, b->plumbing) &&
	       lacks_only(fillers, b->plumbing, a->plumbing);
}

bool is_same_bug(const struct failure *one, const struct shape *its_shape,
                 const struct failure *other, const struct shape *other_shape)
{
	if (!same_lane_and_symptom(one, other))
		return false;
	/* One add is wrong anywhere, while twenty of them may only have run out of registers. */
	return is_crash_with_words(one) || (need_the_same(its_shape, other_shape) &&
	                                    (its_shape->uses > 1) == (other_shape->uses > 1));
}

bool is_one_operator(const struct shape *shape)
{
	return shape->uses == 1 && !*shape->traits && has_words(TYPES, shape->plumbing);
}

/* Unless it stands alone, plain arithmetic only keeps values alive or carries them to the result.
 */
static bool is_filler(const struct shape *shape, const char *name)
{
	const struct operation *type = operation_named(name);
	return type && same(type->family, "arithmetic") && !is_one_operator(shape);
}

static bool same_family(const char *name, const char *other)
{
	const struct operation *a = operation_named(name), *b = operation_named(other);
	return a && b && same(a->family, b->family) && !same(a->family, "arithmetic") &&
	       a->takes[0] == b->takes[0];
}

static bool has_operators_of(const struct shape *smaller, const char *operators,
                             bool accepts_family)
{
	char *wanted = duplicate(smaller->operators), *rest = wanted;
	bool has_all = true;
	for (const char *name; has_all && (name = next_word(&rest, ' '));) {
		char *present = duplicate(operators), *others = present;
		has_all = is_filler(smaller, name);
		for (const char *other; !has_all && (other = next_word(&others, ' '));)
			has_all = same(name, other) || (accepts_family && same_family(name, other));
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
static bool is_within(const struct shape *smaller, const struct shape *larger)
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
static bool same_control_flow(const struct shape *a, const struct shape *b)
{
	if (!same(a->traits, b->traits) || !agree_on(CONTROL, a->plumbing, b->plumbing))
		return false;
	bool is_straight = agree_on(CONTROL, a->plumbing, "");
	return !is_straight || (a->uses && b->uses && agree_on(TYPES, a->plumbing, b->plumbing));
}

/* A shape of types alone is within too many others to say anything of them. */
static bool has_more_than_types(const struct shape *shape)
{
	return *shape->traits || !has_words(TYPES, shape->plumbing);
}

bool seems_to_cover(const struct triage_case *smaller, const struct triage_case *larger)
{
	const struct failure *one = shown_failure(smaller), *other = shown_failure(larger);
	const struct shape *small = &smaller->reduced, *large = &larger->reduced;
	if (!same_symptom(one, other))
		return false;
	if (is_crash_with_words(one) || same_shape(small, large))
		return true;
	if (!same(one->lane, other->lane))
		return false;
	if (same(one->symptom, CRASH_OF_COMPILER))
		return is_within(small, large);
	if (needs_an_operator(small))
		return needs_no_more(small, large);
	if (!needs_an_operator(large) && same_control_flow(small, large))
		return true;
	/* Plumbing is everywhere, so under other traits it is more likely another bug. */
	return !small->uses && has_more_than_types(small) && same(small->traits, large->traits) &&
	       is_within(small, large);
}
