/* Rewrites the part of each baseline that the run has judged. */
#include "gate/verdict-gate/gate.h"

#include <fcntl.h>
#include <sys/file.h>

void lock_baselines(const char *folder)
{
	int descriptor = open(folder, O_RDONLY | O_DIRECTORY);
	if (descriptor < 0 || flock(descriptor, LOCK_EX))
		die_of_errno(folder);
}

static struct entry entry_for(const struct pairs *pairs, size_t place, const char *accept)
{
	const struct pair *pair = &pairs->all.at[place];
	const struct verdict_record *row = pair->row;
	struct entry entry = entry_of(pairs->all.at[0].row, place, false);
	entry.calls = pair->calls;
	if (entry.state == FAILS)
		entry.what = *row->export ? format("%s \"%s\"", row->keyword, row->export) : row->keyword;
	if (accept)
		entry.why = accept;
	else if (state_before(pair) == entry.state)
		entry.why = pair->entry->why;
	return entry;
}

static int by_module_and_key(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	int order = strcmp(a->module, b->module);
	order = order ? order : strcmp(a->key, b->key);
	return order ? order : (a->order > b->order) - (a->order < b->order);
}

/* Twins get numbers only where it matters which is which. */
static void number_twins(struct entry *first, const struct entry *end)
{
	while (first < end) {
		struct entry *next = first;
		bool differ = false;
		for (; next < end && same(next->key, first->key); next++)
			differ |= compare_lines(first, next) != 0;
		for (uint32_t number = 1; first < next; first++, number++)
			first->order = differ ? number : 0;
	}
}

/* One line can stand for a module in a state that is no more than a notice when it is not listed.
 */
static bool is_listed_whole(const struct entry *first, const struct entry *end, bool is_local)
{
	for (const struct entry *entry = first; entry < end; entry++)
		if (entry->state != first->state || !same(entry->why, first->why))
			return false;
	return !same(first->module, "-") &&
	       (first->state == IS_DECLINED || (first->state == IS_UNSUPPORTED && !is_local));
}

static void list_module(struct listing *listing, struct entry *first, const struct entry *end,
                        bool is_local)
{
	if (is_listed_whole(first, end, is_local)) {
		struct entry whole = *first;
		for (; first < end; first++)
			whole = first->order < whole.order ? *first : whole;
		whole.key = WHOLE_MODULE;
		whole.order = whole.calls = 0;
		APPEND(listing->entries, whole);
		return;
	}
	number_twins(first, end);
	for (; first < end; first++)
		APPEND(listing->entries, *first);
}

/* What could not be measured this time stays as it is listed. */
static void update_reach(const struct gate *gate, const struct comparison *comparison,
                         const char *accept)
{
	struct listed_reach *listed = &comparison->listing->reach;
	enum change change = comparison->of_reach.change;
	const char *why = is_red(gate, change)                       ? accept
	                  : listed->is_listed && change == NO_CHANGE ? listed->why
	                                                             : "";
	if (is_measured(comparison->reach))
		*listed = (struct listed_reach){true, share_of_script(comparison->reach), why};
	else if (!comparison->reach)
		listed->is_listed = false;
}

static void update_listing(const struct gate *gate, const struct comparison *comparison,
                           const char *accept)
{
	struct listing *listing = comparison->listing;
	LIST(struct entry) entries = {0};
	struct map passing_exports = {0};
	uint32_t lost = 0;
	for (uint32_t i = 0; i < comparison->pairs.all.count; i++) {
		const struct pair *pair = &comparison->pairs.all.at[i];
		lost += !pair->row && state_before(pair) == PASSES;
		if (!pair->row || pair->is_aftermath)
			continue;
		struct entry entry =
		    entry_for(&comparison->pairs, i, is_red(gate, comparison->changes[i]) ? accept : NULL);
		bool is_by_export = compares_a_program(comparison) && entry.state == PASSES;
		entry.key = is_by_export ? export_key(entry.key) : entry.key;
		if (!is_by_export || map_add(&passing_exports, entry.key))
			APPEND(entries, entry);
	}
	map_free(&passing_exports);
	/* What is no longer listed leaves a line behind, so that its reason survives too. */
	if (lost)
		APPEND(listing->losses, (struct loss){format("%" PRIu32 " passes", lost), accept});

	listing->is_format_1 = false;
	listing->entries.count = 0;
	SORT(entries, by_module_and_key);
	bool is_local = comparison->script && comparison->script->is.family == LOCAL;
	for (size_t first = 0, end = 0; first < entries.count; first = end) {
		while (end < entries.count && same(entries.at[end].module, entries.at[first].module))
			end++;
		list_module(listing, entries.at + first, entries.at + end, is_local);
	}
	free(entries.at);
}

static bool needs_accepting(const struct gate *gate, const struct gated_lane *gated)
{
	FOR_EACH (comparison, gated->comparisons) {
		bool has_red = is_red(gate, comparison->of_reach.change);
		for (size_t i = 0; i < comparison->pairs.all.count; i++)
			has_red |= is_red(gate, comparison->changes[i]);
		if (has_red && comparison->baseline->exists)
			return true;
	}
	return false;
}

int update_baselines(struct gate *gate, const char *accept)
{
	bool is_valid = !gate->run.problems.count, is_refused = false;
	FOR_EACH (gated, gate->lanes) {
		is_valid &= !gated->lane->idleness;
		is_refused |= !control_detected(&gate->run, gated->lane) ||
		              (!*accept && needs_accepting(gate, gated));
	}
	if (!is_valid || is_refused)
		return is_valid ? EXIT_DIFFERENT : EXIT_TROUBLE;

	FOR_EACH (gated, gate->lanes) {
		FOR_EACH (comparison, gated->comparisons) {
			update_listing(gate, comparison, accept);
			update_reach(gate, comparison, accept);
		}
		for (enum family family = 0; family < FAMILIES; family++)
			if (gated->baselines[family])
				baseline_write(gated->baselines[family], gated->lane);
	}
	return 0;
}
