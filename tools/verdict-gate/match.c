/* Pairs rows with entries. A script may repeat a directive, so each entry serves one row. */
#include "verdict-gate/gate.h"

/* The closest pairs are made first. The last two rounds follow a directive whose module was edited.
 */
static const struct round {
	bool by_module, by_state, by_reason;
} rounds[] = {{true, true, true},
              {true, true, false},
              {true, false, false},
              {false, true, false},
              {false, false, false}};

static const char *signature(struct text *text, struct round round, struct entry item)
{
	text_clear(text);
	text_put(text, item.key);
	text_add_byte(text, (uint8_t)('0' + (round.by_state ? item.state : UNLISTED)));
	text_put(text, round.by_module ? item.module : "");
	text_put(text, round.by_reason && item.state == FAILS ? item.reason : "");
	return text->data;
}

static void match_round(struct comparison *comparison, struct round round,
                        const struct map *listed_modules, const struct map *present_modules)
{
	struct map waiting = {0};
	struct text text = {0};
	FOR_EACH (entry, comparison->listing->entries) {
		if (entry->is_matched || entry->state == WAS_LOST ||
		    (!round.by_module && map_get(present_modules, entry->module)))
			continue;
		entry->next = map_get(&waiting, signature(&text, round, *entry));
		map_set(&waiting, text.data, entry);
	}
	for (size_t i = 0; waiting.count && i < comparison->grading.rows.count; i++) {
		const struct row *row = &comparison->grading.rows.at[i];
		if (comparison->matches[i] || (!round.by_module && map_get(listed_modules, row->module)))
			continue;
		struct entry wanted = {row->module, row->key, state_of(row), .reason = row->reason};
		struct entry *entry = map_get(&waiting, signature(&text, round, wanted));
		if (entry) {
			map_set(&waiting, text.data, entry->next);
			entry->is_matched = true;
			comparison->matches[i] = entry;
		}
	}
	map_free(&waiting);
	free(text.data);
}

void match_rows(struct comparison *comparison)
{
	struct map listed_modules = {0}, present_modules = {0}, declined_whole = {0};
	FOR_EACH (entry, comparison->listing->entries) {
		map_add(&listed_modules, entry->module);
		if (same(entry->key, WHOLE_MODULE))
			map_set(&declined_whole, entry->module, entry);
	}
	comparison->matches = allocate(comparison->grading.rows.count, sizeof(struct entry *));
	for (size_t i = 0; i < comparison->grading.rows.count; i++) {
		map_add(&present_modules, comparison->grading.rows.at[i].module);
		comparison->matches[i] = map_get(&declined_whole, comparison->grading.rows.at[i].module);
	}
	for (size_t i = 0; i < COUNT(rounds); i++)
		match_round(comparison, rounds[i], &listed_modules, &present_modules);
	map_free(&listed_modules);
	map_free(&present_modules);
	map_free(&declined_whole);
}
