#include "findings/wast-reduce/reduce.h"

#include "findings/lib/probe.h"
#include "findings/lib/survey.h"
#include "findings/wast-reduce/measure.h"
#include "lib/record/failure.h"

enum { MOST_GUARDS = 3 };

struct cure cure_of(const struct trial *trial, const char *switches)
{
	char *message = message_of(&trial->verdict);
	struct probe probe = {trial, symptom_of(&trial->verdict), message, switches, UNKNOWN_CURE};
	run_probes(&probe, 1);
	free(message);
	return probe.cure;
}

static void shrink_structure(struct search *search)
{
	do
		for (bool has_shrunk = true; has_shrunk && search->trials_left;) {
			try_sweeping(search);
			has_shrunk = run_pass(search, structure_edits);
		}
	while (make_operators_plain(search));
}

/* A trap, or the lack of one, may be only how a wrong operand shows. */
static bool may_have_plainer_symptom(const struct search *search)
{
	enum symptom symptom = best(search)->verdict.symptom;
	return symptom == SYMPTOM_WRONG_TRAP ||
	       (!search->keeps_trap &&
	        (symptom == SYMPTOM_STRAY_TRAP || symptom == SYMPTOM_MISSING_TRAP));
}

/* Only of a script that has nothing to spare, where a wrong value can hardly have another cause. */
static void look_for_plainer_symptom(struct search *search)
{
	map_free(&search->tried);
	search->findings.count = 0;
	search->wants_plainer_symptom = true;
	bool has_found = run_pass(search, structure_edits);
	if (!has_found) {
		search->cost = UINT64_MAX;
		has_found = run_pass(search, trap_edits);
		search->cost = cost_of(&best(search)->script);
	}
	search->wants_plainer_symptom = false;
	if (has_found)
		shrink_structure(search);
}

/* Constants come last, so that a 0 or a 1 cannot lead the structure to a bug of its own. */
static void shrink(struct search *search)
{
	shrink_structure(search);
	if (search->trials_left && may_have_plainer_symptom(search))
		look_for_plainer_symptom(search);
	while (run_pass(search, constant_edits))
		continue;
}

/* Candidates have had no second opinion, and have shared a process, where one may harm the next. */
static struct trial best_graded_alone(const struct search *search)
{
	struct trial alone = *best(search);
	if (search->history.count > 1)
		confirm_trials(&alone, 1, search->switches);
	return alone;
}

static bool still_works(const struct search *search, const struct trial *alone)
{
	bool works = fails_alike(alone, best(search));
	if (search->history.count > 1)
		apply_guards(search, alone, 1, &works);
	return works;
}

/* Goes back, where it must, to a script that fails alone. The first has done so. */
static struct cure cure_of_best(struct search *search, struct cure first)
{
	for (size_t steps = 1; search->history.count > 1; steps *= 2) {
		struct cure cure = cure_of(best(search), search->switches);
		if (cure.is_known)
			return cure;
		go_back(search, steps);
	}
	return first;
}

/* Screening waits less, so it may have come to code that is only slow. */
static struct trial last_that_times_out(struct search *search)
{
	for (size_t steps = 1;; steps *= 2) {
		go_back(search, steps);
		struct trial alone = best_graded_alone(search);
		if (fails_alike(&alone, best(search)))
			return alone;
	}
}

/* It must keep a cure that it had, or else not get the one that it has slipped to. */
static void add_guard(struct search *search, struct cure first, struct cure last)
{
	word_list cures = words_in(*first.cures ? first.cures : last.cures);
	APPEND(search->guards, (struct guard){cures.at[0], *first.cures != 0});
	free(cures.at);
}

/* Goes back to the last script before the first that no longer works. */
static void undo_slip(struct search *search)
{
	size_t count = search->history.count, kept = 1;
	bool *works = allocate(count, sizeof *works);
	for (size_t i = 0; i < count; i++)
		works[i] = shows_bug(&search->history.at[i]);
	apply_guards(search, search->history.at, count, works);
	while (kept < count && works[kept])
		kept++;
	go_back(search, count - kept);
	map_free(&search->tried);
	free(works);
}

/* A failure with no cure seldom slips to one that has. So it is guarded only once it has slipped.
 */
struct reduction reduce(struct reduction first, earlier_findings findings, struct limits limits)
{
	struct search search = {.constructs = constructs_of(&first.trial.script),
	                        .switches = first.cure.needs,
	                        .trials_left = limits.trials,
	                        .keeps_trap = limits.keeps_symptom,
	                        .batch.room = LEAST_BATCH,
	                        .findings = findings};
	if (*first.cure.cures)
		add_guard(&search, first.cure, first.cure);
	if (has_timed_out(&first.trial) && first.trial.verdict.kind == COMPILER_CRASH)
		hurry_compiler();
	adopt(&search, first.trial);
	for (;; search.trials_left = limits.trials) {
		shrink(&search);
		struct trial alone = best_graded_alone(&search);
		if (!shows_bug(&alone) && has_timed_out(best(&search)))
			return (struct reduction){last_that_times_out(&search), first.cure, NULL};
		/* Screening has let it slip, as to what the spec leaves open or to an oracle's bug. */
		if (!shows_bug(&alone) && stop_screening()) {
			confirm_trials(search.history.at + 1, search.history.count - 1, search.switches);
			search.reached = NULL;
			undo_slip(&search);
			continue;
		}
		if (search.reached && still_works(&search, &alone))
			return (struct reduction){.reached = search.reached};
		search.findings.count = 0;
		if (search.reached) {
			search.reached = NULL;
			continue;
		}
		struct cure cure = cure_of_best(&search, first.cure);
		if (share_a_cure(&cure, &first.cure) || search.guards.count == MOST_GUARDS)
			return (struct reduction){*best(&search), cure, NULL};
		add_guard(&search, first.cure, cure);
		undo_slip(&search);
	}
}
