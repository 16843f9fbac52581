#include "findings/failure-group/likeness.h"

#include "lib/wasm/host/operation.h"

#define WIDE_TYPES "f32 f64 i64 v128"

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

bool is_same_bug(const struct evidence *a, const struct evidence *b)
{
	return same_lane_and_symptom(a->failure, b->failure) &&
	       (is_crash_with_words(a->failure) ||
	        (need_the_same(&a->shape, &b->shape) && same_cure(&a->cure, &b->cure)));
}

/* As in "i64" or "param:i32". */
static bool is_about_values(const char *word)
{
	return has_word(WIDE_TYPES, word) || strchr(word, ':');
}

bool is_one_operator(const struct shape *shape)
{
	bool has_more = false;
	word_list plumbing = words_in(shape->plumbing);
	FOR_EACH (word, plumbing)
		has_more |= !is_about_values(*word);
	free(plumbing.at);
	return shape->uses == 1 && !*shape->traits && !has_more;
}

bool is_carrier(const struct shape *shape, const char *name)
{
	const struct operation *operation = operation_named(name);
	return operation && !is_one_operator(shape) &&
	       (same(operation->family, "arithmetic") ||
	        has_word(
	            "f32.add f64.add v128.and i32.eq i64.eq i32.eqz i64.eqz i32.wrap_i64 i64.extend_i32_s i64.extend_i32_u",
	            name));
}

enum carriers { ARE_COUNTED, ARE_LEFT_OUT, ARE_LEFT_OUT_WITH_COMPARISONS };

/* The operators, each by its family and its type. */
static char *families_of(const struct shape *shape, enum carriers carriers)
{
	struct text families = {0};
	text_put(&families, "");
	word_list operators = words_in(shape->operators);
	FOR_EACH (name, operators) {
		const struct operation *operation = operation_named(*name);
		if (!operation || (carriers != ARE_COUNTED && is_carrier(shape, *name)))
			continue;
		if (carriers != ARE_LEFT_OUT_WITH_COMPARISONS || !same(operation->family, "comparisons"))
			text_printf(&families, "%s%s:%" PRIu32, families.size ? " " : "", operation->family,
			            *operation->takes);
	}
	free(operators.at);
	return families.data;
}

bool resembles(const struct shape *smaller, const struct shape *larger)
{
	char *wanted = families_of(smaller, ARE_LEFT_OUT), *present = families_of(larger, ARE_COUNTED);
	bool has_all = has_words(present, wanted) && has_words(larger->traits, smaller->traits);
	word_list plumbing = words_in(smaller->plumbing);
	FOR_EACH (word, plumbing)
		has_all &= parameters_in(*word) ? strstr(larger->plumbing, "params:") != NULL
		                                : has_word(larger->plumbing, *word);
	free(wanted), free(present), free(plumbing.at);
	return has_all;
}

/* To a calling convention, both types of 64 bits are much the same. */
static void add_value(struct text *values, const char *word)
{
	add_word(values, word);
	char *type = strstr(values->data, "f64");
	if (type)
		*type = 'i';
}

static bool same_words(const char *a, const char *b)
{
	return has_words(a, b) && has_words(b, a);
}

/*
 * The plumbing that there are not many ways round. Where control goes astray, any value or access
 * will show it, and so will any long sum where registers run short. Where a value goes astray, an
 * `if` leads to that as well as a `br_if` does.
 */
static char *core_plumbing(const struct shape *shape)
{
	struct text core = {0}, values = {0};
	text_put(&core, "");
	bool selects = has_word(shape->plumbing, "select");
	const char *lesser = has_word(shape->plumbing, "br_table")
	                         ? "local.set local.tee data br br_if if return"
	                         : "local.set local.tee data";
	word_list plumbing = words_in(shape->plumbing);
	FOR_EACH (word, plumbing)
		if (parameters_in(*word))
			add_word(&core, has_word(shape->plumbing, "call") ? *word : "");
		else if (has_word(WIDE_TYPES, *word))
			add_value(&values, shape->uses > 1 && !selects ? "" : *word);
		else if (is_about_values(*word) || strstr(*word, ".load") || strstr(*word, ".store"))
			add_value(&values, strstr(*word, ":i32") ? "" : *word);
		else if (!has_word(lesser, *word) && !(shape->uses && same(*word, "return")))
			add_word(&core, shape->uses && same(*word, "if") ? "br_if" : *word);
	if (!core.size || selects)
		add_word(&core, text_string(&values));
	free(values.data), free(plumbing.at);
	return core.data;
}

static bool same_core(const struct evidence *a, const struct evidence *b)
{
	const struct shape *one = &a->shape, *other = &b->shape;
	/* A pass that cures both treats most comparisons as it does `eq`. */
	enum carriers carriers = *a->cure.cures ? ARE_LEFT_OUT_WITH_COMPARISONS : ARE_LEFT_OUT;
	char *families[] = {families_of(one, carriers), families_of(other, carriers)},
	     *plumbing[] = {core_plumbing(one), core_plumbing(other)};
	bool is_same = same(one->traits, other->traits) && same_words(families[0], families[1]);
	if (is_one_operator(one) || is_one_operator(other))
		is_same &= same(one->operators, other->operators);
	/* An operator or a cure is evidence enough to overlook how the values get about. */
	if (!*families[0] && !*a->cure.cures)
		is_same &= same_words(plumbing[0], plumbing[1]);
	free(families[0]), free(families[1]), free(plumbing[0]), free(plumbing[1]);
	return is_same;
}

bool seem_one_bug(const struct evidence *a, const struct evidence *b)
{
	if (!same_symptom(a->failure, b->failure))
		return false;
	if (is_crash_with_words(a->failure))
		return true;
	if (!share_a_cure(&a->cure, &b->cure) || !same_words(a->cure.needs, b->cure.needs))
		return false;
	return need_the_same(&a->shape, &b->shape) ||
	       (same(a->failure->lane, b->failure->lane) && same_core(a, b));
}
