/* The failures that are in no finding: counts them by the reason, and keeps a hunt's scripts. */
#include "findings/failure-group/publish.h"

#include "findings/failure-group/lanes.h"
#include "lib/record/directive.h"

enum { MOST_EXAMPLES = 3 };

struct reason {
	const char *words; /* to follow "N failures are" */
	bool is_red;
};

struct tally {
	const char *words;
	size_t failures, shown;
	struct text examples;
};

static const char *why_unconfirmed(const struct failure *failure)
{
	const char *doubt = *failure->doubt ? failure->doubt : "the oracle gave no answer";
	return *failure->remedy
	           ? format("unconfirmed: %s. To confirm them, set %s", doubt, failure->remedy)
	           : format("unconfirmed: %s", doubt);
}

/* With no words if there is nothing to say. A check has reported what is no bug of the compiler. */
static struct reason reason_for(struct triage_case *each, bool is_hunt)
{
	const struct failure *failure = first_failure(each), *listed = each->listed;
	if (reduced_for(each))
		return (struct reason){0};
	if (each->state == PASSED_OVER)
		return (struct reason){"not reduced, as there is a new finding to look at first", true};
	if (each->state == UNREPEATED)
		return (struct reason){"in no finding: cut out of their scripts, the calls pass", true};
	if (failure->is_intermittent)
		return (struct reason){"unconfirmed: the crash or hang did not repeat", true};
	if (listed)
		return (struct reason){format("unconfirmed, and known from %s", listed->listed_path),
		                       false};
	switch (failure->blame) {
	case BLAME_EMULATOR:
		return (struct reason){"the emulator's fault, and not the compiler's", false};
	case BLAME_LEFT_OPEN:
		return (struct reason){is_hunt ? "left open by the spec, and so no bug" : NULL, false};
	case BLAME_WRONG_EXPECTATION:
		return (struct reason){is_hunt ? "unconfirmed: the oracle has given two answers" : NULL,
		                       true};
	default:
		return (struct reason){why_unconfirmed(failure), true};
	}
}

/* The failure's module and all its calls, as the script has them. */
static struct text program_of(const struct failure *failure, struct text script)
{
	struct text program = {0};
	struct reader in = reader_open(format("%s/modules/split", failure->folder));
	LIST(struct directive) directives = {0};
	for (struct directive directive; directive_next(&in, &directive);)
		APPEND(directives, directive);
	if (!failure->number || failure->number > directives.count)
		die("%s has no directive %" PRIu32, failure->folder, failure->number);
	const struct directive *failed = &directives.at[failure->number - 1];
	uint32_t module = offers_module(failed->action) ? failed->number : failed->instance;
	FOR_EACH (directive, directives) {
		struct span span = directive->span;
		if (span.from > span.to || span.to > script.size)
			die("%s has changed since it was split", failure->folder);
		if ((offers_module(directive->action) ? directive->number : directive->instance) == module)
			text_printf(&program, "%.*s\n", (int)(span.to - span.from), script.data + span.from);
	}
	free(directives.at);
	free(script.data);
	return program;
}

/* A script is private if any failure in it is, so these are the programs and batches that have one.
 */
static struct map find_private(case_list cases)
{
	struct map sources = {0};
	FOR_EACH (each, cases)
		if (may_be_security_matter(first_failure(*each))) {
			map_add(&sources, first_failure(*each)->module_key);
			map_add(&sources, first_failure(*each)->folder);
		}
	return sources;
}

/* One that does not fail alone may have been harmed by another program, so its batch is kept. */
static const char *keep_script(struct publication *publication, struct map *kept,
                               const struct map *private, const struct triage_case *each,
                               const char *reason)
{
	const struct failure *failure = first_failure(each);
	bool needs_batch = each->state == UNREPEATED || failure->is_intermittent;
	bool is_private = map_get(private, needs_batch ? failure->folder : failure->module_key);
	const char *stem = format("%s" UNSORTED "%s-%.8s%s", is_private ? PRIVATE : "", failure->lane,
	                          failure->module_key, needs_batch ? "-in-batch" : "");
	if (!map_get(kept, stem)) {
		struct text script = read_file(format("%s/script.wast", failure->folder));
		struct document document = {stem, needs_batch ? script : program_of(failure, script),
		                            .is_from_hunt = true};
		map_set(kept, stem, folder_add(&publication->folder, document, NULL));
	}
	const struct document *document = map_get(kept, stem);
	text_printf(&publication->unsorted, "%s.wast\t%s\t%zu\t%s\n", document->stem, failure->lane,
	            each->failures.count, reason);
	const char *path = format("%s/%s.wast", publication->shown_folder, document->stem);
	return needs_batch ? format("%s:%" PRIu32, path, failure->line) : path;
}

bool add_the_unsorted(struct publication *publication)
{
	bool is_hunt = publication->triage->is_hunt;
	LIST(struct tally *) tallies = {0};
	struct map by_words = {0}, kept = {0}, private = find_private(publication->triage->cases);
	FOR_EACH (each, publication->triage->cases) {
		const struct failure *failure = first_failure(*each);
		struct reason reason = reason_for(*each, is_hunt);
		if (!reason.words)
			continue;
		struct tally *tally = map_get(&by_words, reason.words);
		if (!tally) {
			tally = allocate(1, sizeof *tally);
			tally->words = reason.words;
			map_set(&by_words, reason.words, tally);
			APPEND(tallies, tally);
		}
		const char *place = is_hunt && reason.is_red
		                        ? keep_script(publication, &kept, &private, *each, reason.words)
		                        : format("%s/%s/script.wast:%" PRIu32, publication->shown_work,
		                                 failure->folder, failure->line);
		tally->failures += (*each)->failures.count;
		if (tally->shown < MOST_EXAMPLES && !strstr(text_string(&tally->examples), place)) {
			tally->shown++;
			text_printf(&tally->examples, "        %s, in %s  (%s)\n", failure->symptom, place,
			            failure->lane);
		}
	}

	FOR_EACH (tally, tallies)
		text_printf(&publication->summary, "%zu %s %s. For example:\n%s", (*tally)->failures,
		            (*tally)->failures == 1 ? "failure is" : "failures are", (*tally)->words,
		            (*tally)->examples.data);
	if (kept.count)
		text_printf(&publication->summary,
		            "Scripts that are in no finding: %zu, listed in %s/unsorted.tsv\n", kept.count,
		            publication->shown_folder);
	return kept.count;
}
