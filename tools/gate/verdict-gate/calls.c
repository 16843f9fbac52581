/*
 * Matches the rows of a program: a module whose script wastgate has written or answered.
 *
 * A baseline lists each row that does not pass, and each export that has a row which does. While
 * the module is the same, so are its calls. Once it is rebuilt they are others, and all that can be
 * compared is in which ways each export's calls end, and how many of them. Another release of
 * wastgate may make up other calls too.
 */
#include "gate/verdict-gate/match.h"
#include "lib/base/digest.h"

/* A key is EXPORT.CALL.PLACE: two digests, and 0 for the call itself or the number of a look. */
enum { EXPORT_SIZE = 6, CALL_SIZE = 8, CALL_END = EXPORT_SIZE + 1 + CALL_SIZE };

static uint32_t *counter(struct map *counters, const char *name)
{
	if (!map_get(counters, name))
		map_set(counters, name, allocate(1, sizeof(uint32_t)));
	return map_get(counters, name);
}

/* The user's module is the script's last, but in a recording helpers may follow it. */
static const char *build_of(const struct script *script, const struct grading *grading)
{
	if (script->is.is_recording && grading->reach)
		return grading->reach->module;
	const char *build = "";
	FOR_EACH (row, grading->rows)
		build = same(row->keyword, "module") ? row->nameless_module_key : build;
	return build;
}

void key_by_call(const struct script *script, struct grading *grading)
{
	const char *build = build_of(script, grading), *export = NULL;
	struct digest of_export = {0}, of_call = {0};
	struct map repeats = {0};
	uint32_t place = 0;
	FOR_EACH (row, grading->rows) {
		bool has_same_export = export && same(row->export, export);
		place = row->is_look && has_same_export ? place + 1 : 0;
		export = row->export;
		if (!has_same_export)
			of_export = digest_of(bytes_of(export));
		if (!place) {
			char *call =
			    format("%s %" PRIu32, row->nameless_key, ++*counter(&repeats, row->nameless_key));
			of_call = digest_of(bytes_of(call));
			free(call);
		}
		row->nameless_module_key = build;
		row->nameless_key =
		    format("%.*s.%.*s.%" PRIu32, EXPORT_SIZE, of_export.hex, CALL_SIZE, of_call.hex, place);
		row->got = row->is_look ? "" : row->got; /* Effects are too long to list. */
	}
	map_free(&repeats);
}

char *export_key(const char *key)
{
	return format("%.*s", EXPORT_SIZE, key);
}

/* One way in which the calls of one export end, other than by passing. */
struct ending {
	const struct entry *entry; /* the first that is listed so */
	uint32_t calls_listed, calls_now;
};

struct export_tally {
	bool is_listed;
	uint32_t calls_listed, calls_now;
	struct pair *first_pass;
	const struct entry *worst; /* all that a baseline of 0.2.0 lists */
};

struct matcher {
	struct map exports, endings, entries, counted_calls;
};

static struct export_tally *export_of(struct matcher *matcher, const char *key)
{
	char *name = export_key(key);
	struct export_tally *export = map_get(&matcher->exports, name);
	if (!export)
		map_set(&matcher->exports, name, export = allocate(1, sizeof *export));
	free(name);
	return export;
}

static bool names_a_call(const struct entry *entry)
{
	return strlen(entry->key) > CALL_END;
}

/* A wrong result, wrong effects and a wrong global are three ways to fail. */
static struct ending *count_ending(struct matcher *matcher, const struct entry *entry,
                                   bool is_listed)
{
	unsigned long place = entry->state == FAILS ? strtoul(entry->key + CALL_END + 1, NULL, 10) : 0;
	char *name = format("%.*s %d %d %d %lu", EXPORT_SIZE, entry->key, entry->state, entry->symptom,
	                    clears_the_compiler(entry->blame), place < 2 ? place : 2);
	char *call = format("%d %s %.*s", is_listed, name, CALL_END, entry->key);
	struct ending *ending = map_get(&matcher->endings, name);
	if (!ending)
		map_set(&matcher->endings, name, ending = allocate(1, sizeof *ending));
	*(is_listed ? &ending->calls_listed : &ending->calls_now) +=
	    map_add(&matcher->counted_calls, call);
	free(name);
	free(call);
	return ending;
}

/* By half of all the calls, or by over two standard errors, since the calls are a new sample. */
static bool is_clearly_more_often(const struct ending *ending, uint32_t all_now)
{
	double before = ending->entry->calls, now = all_now;
	double rise = ending->calls_now / now - ending->calls_listed / before,
	       share = (ending->calls_now + ending->calls_listed) / (now + before);
	return rise >= 0.5 ||
	       (rise > 0 && rise * rise > 4 * share * (1 - share) * (1 / now + 1 / before));
}

static int badness(enum state state)
{
	static const int of_state[STATES] = {[IS_DECLINED] = 1,
	                                     [IS_IN_DOUBT] = 2,
	                                     [IS_UNSUPPORTED] = 3,
	                                     [CRASHES_COMPILER] = 4,
	                                     [FAILS] = 5};
	return of_state[state];
}

static void find_entry(struct matcher *matcher, struct pair *pair, const struct entry *now,
                       bool is_same_build)
{
	static const struct entry passed = {.state = PASSES, .why = ""},
	                          skipped = {.state = IS_SKIPPED, .why = ""};
	const struct export_tally *export = export_of(matcher, now->key);
	static const struct ending none;
	const struct ending *ending = now->state == PASSES ? &none : count_ending(matcher, now, false);
	pair->calls = export->calls_now;
	pair->entry = export->is_listed ? &passed : NULL;
	bool has_same_calls = is_same_build && export->calls_listed == export->calls_now;
	if (is_same_build && map_get(&matcher->entries, now->key)) {
		pair->entry = map_get(&matcher->entries, now->key);
	} else if (now->state == IS_SKIPPED && !has_same_calls &&
	           (export->first_pass || ending->entry)) {
		pair->entry = &skipped; /* This call may be a new one. */
	} else if (ending->entry && !is_same_build) {
		pair->entry = ending->entry;
		pair->basis =
		    is_clearly_more_often(ending, export->calls_now) ? IN_FEWER_CALLS : IN_EARLIER_BUILD;
	} else if (export->worst && now->state != PASSES) {
		pair->entry = export->worst;
		pair->basis =
		    badness(now->state) <= badness(export->worst->state) ? BY_EXPORT : BY_DIRECTIVE;
	}
}

/* An export that is gone is a loss. An entry that no row has matched is for a notice. */
static void add_unmatched(struct matcher *matcher, struct pairs *pairs,
                          const struct listing *listing, bool is_same_build)
{
	struct map matched = {0};
	FOR_EACH (pair, pairs->all)
		if (pair->entry && pair->entry->key)
			map_add(&matched, pair->entry->key);
	LIST(const struct entry *) gone = {0};
	FOR_EACH (entry, listing->entries) {
		const struct export_tally *export = export_of(matcher, entry->key);
		bool stands_for_its_kind = is_same_build || !names_a_call(entry) ||
		                           count_ending(matcher, entry, true)->entry == entry;
		if (map_get(&matched, entry->key) || !stands_for_its_kind ||
		    (export->calls_now && !badness(entry->state)))
			continue;
		if (export->first_pass && !is_same_build)
			export->first_pass->entry = entry;
		else
			APPEND(gone, entry);
	}
	FOR_EACH (entry, gone)
		APPEND(pairs->all, (struct pair){.entry = *entry});
	free(gone.at);
	map_free(&matched);
}

static void take_entry(struct matcher *matcher, const struct entry *entry)
{
	struct export_tally *export = export_of(matcher, entry->key);
	export->is_listed = true;
	export->calls_listed = entry->calls;
	map_set(&matcher->entries, entry->key, entry);
	if (!entry->calls) {
		export->worst = entry;
	} else if (names_a_call(entry)) {
		struct ending *ending = count_ending(matcher, entry, true);
		ending->entry = ending->entry ? ending->entry : entry;
	}
}

/* A replay stops at the first row that does not pass, and a long one then has very many more. */
static void find_aftermath(struct pairs *pairs)
{
	static struct entry as_it_is[STATES];
	enum state first = PASSES;
	FOR_EACH (pair, pairs->all) {
		enum state state = state_of(pair->row);
		as_it_is[state] = (struct entry){.state = state, .why = ""};
		pair->is_aftermath = first != PASSES && state != PASSES && state != FAILS &&
		                     (state == first || state == IS_SKIPPED || state == IS_IN_DOUBT);
		pair->entry = pair->is_aftermath ? &as_it_is[state] : NULL;
		first = first == PASSES ? state : first;
	}
}

/* Whether each export has as many calls as are listed, and each call that is listed is there. */
static bool has_listed_calls(struct matcher *matcher, const struct grading *grading,
                             const struct listing *listing)
{
	struct map keys = {0};
	FOR_EACH (row, grading->rows)
		map_add(&keys, row->nameless_key);
	bool has = true;
	FOR_EACH (entry, listing->entries)
		has &= !entry->calls || (entry->calls == export_of(matcher, entry->key)->calls_now &&
		                         (!names_a_call(entry) || map_get(&keys, entry->key)));
	map_free(&keys);
	return has;
}

struct pairs match_calls(const struct script *script, const struct grading *grading,
                         const struct listing *listing)
{
	struct matcher matcher = {0};
	FOR_EACH (entry, listing->entries)
		take_entry(&matcher, entry);
	const struct entry *whole = map_get(&matcher.entries, WHOLE_MODULE);
	struct pairs pairs = {0};
	FOR_EACH (row, grading->rows)
		APPEND(pairs.all, (struct pair){.row = row});
	if (script->is.is_recording)
		find_aftermath(&pairs);
	for (size_t i = 0; i < pairs.all.count; i++) {
		struct entry now = entry_of(grading->rows.at, i, false);
		struct export_tally *export = export_of(&matcher, now.key);
		export->calls_now += same(now.key + CALL_END, ".0");
		if (now.state == PASSES && !export->first_pass)
			export->first_pass = &pairs.all.at[i];
		if (now.state != PASSES && !pairs.all.at[i].is_aftermath)
			count_ending(&matcher, &now, false);
	}

	bool is_same_build = listing->entries.count && grading->rows.count &&
	                     same(listing->entries.at->module, grading->rows.at->nameless_module_key) &&
	                     (!script->calls || !script->calls->are_made_up ||
	                      has_listed_calls(&matcher, grading, listing));
	for (size_t i = 0; i < pairs.all.count; i++) {
		struct entry now = entry_of(grading->rows.at, i, false);
		if (pairs.all.at[i].is_aftermath)
			continue;
		find_entry(&matcher, &pairs.all.at[i], &now, is_same_build);
		pairs.all.at[i].entry = whole ? whole : pairs.all.at[i].entry;
	}
	add_unmatched(&matcher, &pairs, listing, is_same_build);
	return pairs;
}
