#include "findings/failure-group/title.h"

#include "findings/failure-group/lanes.h"
#include "findings/failure-group/likeness.h"
#include "findings/failure-group/prose.h"
#include "findings/failure-group/subject.h"

enum { MOST_WORDS_IN_A_NAME = 4, MOST_NEEDS_IN_A_TITLE = 4 };

static const char *const predicates[][2] = {
    {"wrong-value", "gives the wrong value"},
    {"missing-trap", "does not trap"},
    {"stray-trap", "traps where it should not"},
    {"wrong-trap", "gives the wrong kind of trap"},
    {"missing-exception", "throws no exception"},
    {"stray-exception", "throws where it should not"},
    {"crash", "crashes"},
    {"hang", "never returns"},
    {"broken-convention", "breaks the calling convention"},
    {"missing-link-error", "links where it should not"},
    {"stray-link-error", "does not link"},
};

/* A shape's words that are no instructions, and those that read badly without an article. */
static const char *const phrases[][2] = {
    {"data", "a data segment"},
    {"elem", "an element segment"},
    {"import", "an import"},
    {"start", "a start function"},
    {"memory64", "a 64-bit memory"},
    {"table64", "a 64-bit table"},
    {"several-memories", "several memories"},
    {"several-results", "several results"},
    {"block-parameters", "a block with parameters"},
    {"computed-constant", "a computed constant"},
    {"set-parameter", "a parameter that is set"},
    {"call", "a call"},
    {"if", "an if"},
    {"loop", "a loop"},
};

static const char *look_up(const char *const (*table)[2], size_t count, const char *word)
{
	for (size_t i = 0; i < count; i++)
		if (same(table[i][0], word))
			return table[i][1];
	return word;
}

/* The parts that tell most come first. A type goes without saying if another part is named for it.
 */
static word_list parts_of_shape(const struct shape *shape)
{
	word_list all = words_in(format("%s %s %s", shape->operators, shape->plumbing, shape->traits)),
	          parts = {0};
	for (int wants_carriers = false; wants_carriers <= true; wants_carriers++)
		FOR_EACH (word, all) {
			bool is_said = strstr(*word, ":i32") ||
			               strstr(shape->operators, format("%s.", *word)) ||
			               strstr(shape->plumbing, format("%s.", *word)) ||
			               strstr(shape->plumbing, format(":%s", *word));
			if (!is_said && (is_carrier(shape, *word) || has_word("local.set local.tee", *word)) ==
			                    wants_carriers)
				APPEND(parts, *word);
		}
	free(all.at);
	return parts;
}

static const char *phrase_for(const char *word)
{
	const char *type = strchr(word, ':');
	if (parameters_in(word))
		return format("%s parameters", in_words(parameters_in(word)));
	if (type)
		return format("%s %s %s", strchr("if", type[1]) ? "an" : "a", type + 1,
		              after(word, "param") ? "parameter" : "local");
	return look_up(phrases, COUNT(phrases), word);
}

/* A wrong value is about what is returned. Else, or if that only carries it, it is about a lone
 * operator. */
static struct subject choose_subject(const struct triage_case *simplest, word_list parts)
{
	const struct evidence *bug = &simplest->reduced;
	struct excerpt script =
	    excerpt_cut(format("%s/modules", simplest->result), bug->failure->number, true);
	struct subject subject = subject_of(script);
	bool is_module = offers_module(last_entry(&script)->action);
	excerpt_free(&script);

	const char *particular = NULL;
	size_t count = 0;
	FOR_EACH (part, parts)
		if (has_word(bug->shape.operators, *part) && !is_carrier(&bug->shape, *part) && !count++)
			particular = *part;
	bool is_wrong_value = same(bug->failure->symptom, "wrong-value");
	bool stands_out =
	    subject.words && (is_wrong_value || (count == 1 && same(subject.words, particular)));
	if (count == 1 && (!stands_out || is_carrier(&bug->shape, subject.words)))
		return (struct subject){particular, NULL, particular, false};
	return stands_out ? subject
	                  : (struct subject){is_module ? "a module" : "a function", NULL, "", false};
}

static void put_needs(struct text *title, word_list parts, const char *covered, const char *opening)
{
	word_list needs = {0};
	FOR_EACH (part, parts)
		if (!has_word(covered, *part) && needs.count < MOST_NEEDS_IN_A_TITLE)
			APPEND(needs, phrase_for(*part));
	if (needs.count)
		text_printf(title, "%s%s", opening, in_prose(needs, "and"));
	free(needs.at);
}

static void put_failure(struct text *title, const struct triage_case *simplest)
{
	const struct evidence *bug = &simplest->reduced;
	const char *symptom = bug->failure->symptom, *message = bug->failure->message;
	word_list parts = parts_of_shape(&bug->shape);
	if (same(symptom, CRASH_OF_COMPILER)) {
		text_put(title, message);
		put_needs(title, parts, "", ", with ");
		return;
	}
	struct subject subject = choose_subject(simplest, parts);
	text_printf(title, "%s %s", subject.words,
	            subject.is_value ? "has the wrong value"
	                             : look_up(predicates, COUNT(predicates), symptom));
	if (*message)
		text_printf(title, " (%s)", message);
	if (subject.operands && is_one_operator(&bug->shape))
		text_printf(title, " for %s", subject.operands);
	put_needs(title, parts, subject.covered, subject.is_value ? " in a function with " : " with ");
}

static void put_targets(struct text *title, const struct finding *finding)
{
	word_list targets = {0};
	struct map seen = {0};
	FOR_EACH (variant, finding->variants) {
		const char *target = target_of(first_failure(*variant)->lane);
		if (*target && map_add(&seen, target))
			APPEND(targets, target);
	}
	if (targets.count)
		text_printf(title, " on %s", in_prose(targets, "and"));
	map_free(&seen);
	free(targets.at);
}

char *title_of(const struct finding *finding)
{
	const struct evidence *bug = &simplest_of(finding)->reduced;
	if (is_crash_with_words(bug->failure))
		return duplicate(bug->failure->message);
	struct text title = {0};
	put_failure(&title, simplest_of(finding));
	put_targets(&title, finding);
	if (*bug->cure.needs)
		text_printf(&title, ", under %s", bug->cure.needs);
	if (*bug->cure.cures)
		text_printf(&title, ", but not under %s", words_in(bug->cure.cures).at[0]);
	return title.data;
}

char *stem_of(const struct finding *finding)
{
	const struct evidence *bug = &simplest_of(finding)->reduced;
	if (same(bug->failure->symptom, CRASH_OF_COMPILER))
		return duplicate(CRASH_OF_COMPILER);
	word_list parts = parts_of_shape(&bug->shape);
	struct text stem = {0};
	for (size_t i = 0; i < parts.count && i < MOST_WORDS_IN_A_NAME; i++)
		text_printf(&stem, i ? "-%s" : "%s", parts.at[i]);
	text_put(&stem, stem.size ? "" : "i32");
	for (char *colon = stem.data; (colon = strchr(colon, ':'));)
		*colon = '-';
	free(parts.at);
	return stem.data;
}
