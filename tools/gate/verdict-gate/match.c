/*
 * A directive is known by its module and its key. Twins, which have both in common, are told apart
 * by their order. An edited module is known by the directives that it alone has.
 */
#include "gate/verdict-gate/match.h"

/* An entry of the baseline, or a row in the same terms. */
struct member {
	struct entry is;
	const struct entry *listed; /* NULL for a row */
	struct pair *pair;          /* NULL for an entry */
	bool is_paired;
};

struct members {
	struct member *at;
	size_t count;
};

/* Entries and rows that may be the same directives. */
struct group {
	struct members entries, rows;
};

static void pair_up(struct member *entry, struct member *row, bool is_doubtful)
{
	entry->is_paired = row->is_paired = true;
	row->pair->entry = entry->listed;
	row->pair->is_doubtful = is_doubtful;
}

enum likeness { IN_NOTHING, IN_STATE, IN_SYMPTOM, IN_VALUES };

static int compare_outcomes(const struct entry *a, const struct entry *b, enum likeness likeness)
{
	int order = likeness >= IN_STATE ? (int)a->state - (int)b->state : 0;
	if (!order && likeness >= IN_SYMPTOM)
		order = (int)is_wild(a->symptom) - (int)is_wild(b->symptom);
	return !order && likeness >= IN_VALUES ? strcmp(a->values, b->values) : order;
}

static int by_order(const struct member *a, const struct member *b)
{
	return (a->is.order > b->is.order) - (a->is.order < b->is.order);
}

static int by_outcome(const void *left, const void *right)
{
	const struct member *a = left, *b = right;
	int order = compare_outcomes(&a->is, &b->is, IN_VALUES);
	return order ? order : by_order(a, b);
}

static void pair_alike(struct group group, enum likeness likeness, bool is_doubtful)
{
	for (size_t i = 0, k = 0; i < group.entries.count && k < group.rows.count;) {
		struct member *entry = &group.entries.at[i], *row = &group.rows.at[k];
		int order = entry->is_paired ? -1
		            : row->is_paired ? 1
		                             : compare_outcomes(&entry->is, &row->is, likeness);
		if (!order)
			pair_up(entry, row, is_doubtful);
		i += order <= 0;
		k += order >= 0;
	}
}

/* Where order tells nothing, the closest outcomes are paired first. */
static void pair_by_outcome(struct group group, bool is_doubtful)
{
	static const enum likeness rounds[] = {IN_VALUES, IN_SYMPTOM, IN_STATE, IN_NOTHING};
	SORT(group.entries, by_outcome);
	SORT(group.rows, by_outcome);
	for (size_t i = 0; i < COUNT(rounds); i++)
		pair_alike(group, rounds[i], is_doubtful);
}

static bool all_fail(struct members members)
{
	FOR_EACH (member, members)
		if (member->is.state != FAILS)
			return false;
	return true;
}

/* However the group is paired, each failure in it was listed as one, or is left over. */
static bool hides_no_failure(struct group group)
{
	return all_fail(group.entries) &&
	       (group.rows.count <= group.entries.count || all_fail(group.rows));
}

/* Whether a failure now comes after what a twin that did not fail came after. */
static bool may_have_moved(struct group group, size_t place)
{
	const struct entry *row = &group.rows.at[place].is;
	if (row->state != FAILS || !*group.entries.at[place].is.after ||
	    same(row->after, group.entries.at[place].is.after))
		return false;
	FOR_EACH (twin, group.entries)
		if (twin->is.state != FAILS && same(twin->is.after, row->after))
			return true;
	return false;
}

static void pair_twins(struct group group)
{
	if (group.entries.count != group.rows.count) {
		pair_by_outcome(group, !hides_no_failure(group));
		return;
	}
	for (size_t i = 0; i < group.rows.count; i++)
		pair_up(&group.entries.at[i], &group.rows.at[i], may_have_moved(group, i));
}

/* Format 1 kept no order, and left out what was unsupported or skipped. */
static void pair_unordered_twins(struct group group)
{
	pair_by_outcome(group, false);
}

/* Their modules could not be followed. A lone failure among them may have changed modules. */
static void pair_strays(struct group group)
{
	pair_by_outcome(group, group.entries.count == 1 || !hides_no_failure(group));
}

static int by_key(const struct member *a, const struct member *b)
{
	int order = strcmp(a->is.key, b->is.key);
	return order ? order : strcmp(a->is.module, b->is.module);
}

static int by_key_and_order(const void *a, const void *b)
{
	int order = by_key(a, b);
	return order ? order : by_order(a, b);
}

static bool are_twins(const struct member *a, const struct member *b)
{
	return by_key(a, b) == 0;
}

static bool share_key(const struct member *a, const struct member *b)
{
	return same(a->is.key, b->is.key);
}

typedef bool kinship(const struct member *, const struct member *);

static struct members take_kin(struct members *rest, const struct member *first, kinship *are_kin)
{
	struct members kin = {rest->at, 0};
	while (kin.count < rest->count && are_kin(first, &rest->at[kin.count]))
		kin.count++;
	*rest = (struct members){rest->at + kin.count, rest->count - kin.count};
	return kin;
}

/* Takes the next group that has both entries and rows from members that are sorted by key. */
static bool next_group(struct group *rest, kinship *are_kin, struct group *group)
{
	while (rest->entries.count && rest->rows.count) {
		const struct member *first =
		    by_key(rest->entries.at, rest->rows.at) < 0 ? rest->entries.at : rest->rows.at;
		group->entries = take_kin(&rest->entries, first, are_kin);
		group->rows = take_kin(&rest->rows, first, are_kin);
		if (group->entries.count && group->rows.count)
			return true;
	}
	return false;
}

static struct group sorted(struct group all)
{
	SORT(all.entries, by_key_and_order);
	SORT(all.rows, by_key_and_order);
	return all;
}

static void pair_groups(struct group all, kinship *are_kin, void (*pair)(struct group))
{
	for (struct group rest = sorted(all), group; next_group(&rest, are_kin, &group);)
		pair(group);
}

/* Moves the members that are still unpaired to the front, if their modules are in the set. */
static struct members unpaired_in(struct members members, const struct map *modules)
{
	struct members front = {members.at, 0};
	FOR_EACH (member, members)
		if (!member->is_paired && map_get(modules, member->is.module)) {
			struct member moved = *member;
			*member = front.at[front.count];
			front.at[front.count++] = moved;
		}
	return front;
}

/* Of entries, the modules that are gone. Of rows, those that are new. */
static struct map unpaired_modules(struct members members)
{
	struct map modules = {0};
	FOR_EACH (member, members)
		if (!member->is_paired && same(member->is.key, THE_MODULE))
			map_add(&modules, member->is.module);
	return modules;
}

static bool share_module(struct members members)
{
	return same(members.at[0].is.module, members.at[members.count - 1].is.module);
}

/* A module that is claimed for two others is linked to neither. */
static void link_module(struct map *links, const char *module, const char *other)
{
	const char *earlier = map_get(links, module);
	map_set(links, module, !earlier || same(earlier, other) ? other : "");
}

/* Gives each entry the module that its own became, where all the evidence agrees. */
static void follow_edits(struct group edited)
{
	struct map became = {0}, was = {0};
	for (struct group rest = sorted(edited), group; next_group(&rest, share_key, &group);)
		if (share_module(group.entries) && share_module(group.rows)) {
			link_module(&became, group.entries.at->is.module, group.rows.at->is.module);
			link_module(&was, group.rows.at->is.module, group.entries.at->is.module);
		}
	FOR_EACH (entry, edited.entries) {
		const char *heir = map_get(&became, entry->is.module);
		if (heir && *heir && same(map_get(&was, heir), entry->is.module))
			entry->is.module = heir;
	}
	map_free(&became);
	map_free(&was);
}

static void pair_all(struct group all, void (*pair)(struct group))
{
	pair_groups(all, are_twins, pair);

	struct map gone = unpaired_modules(all.entries), new = unpaired_modules(all.rows);
	struct group edited = {unpaired_in(all.entries, &gone), unpaired_in(all.rows, &new)};
	follow_edits(edited);
	pair_groups(edited, are_twins, pair);

	struct group strays = {unpaired_in(edited.entries, &gone), unpaired_in(edited.rows, &new)};
	pair_groups(strays, share_key, pair_strays);
	map_free(&gone);
	map_free(&new);
}

static bool could_be_listed(enum state state, const struct listing *listing)
{
	return !listing->is_format_1 ||
	       (state != IS_UNSUPPORTED && state != IS_IN_DOUBT && state != IS_SKIPPED);
}

struct pairs match_rows(const struct grading *grading, const struct listing *listing)
{
	struct pairs pairs = {0};
	FOR_EACH (row, grading->rows)
		APPEND(pairs.all, (struct pair){.row = row});

	struct group all = {{allocate(listing->entries.count, sizeof(struct member)), 0},
	                    {allocate(grading->rows.count, sizeof(struct member)), 0}};
	struct map whole_modules = {0};
	FOR_EACH (entry, listing->entries) {
		if (same(entry->key, WHOLE_MODULE))
			map_set(&whole_modules, entry->module, entry);
		else
			all.entries.at[all.entries.count++] = (struct member){*entry, .listed = entry};
	}
	FOR_EACH (pair, pairs.all) {
		size_t place = (size_t)(pair - pairs.all.at);
		struct member row = {entry_of(grading->rows.at, place, listing->is_format_1), .pair = pair};
		const struct entry *whole = map_get(&whole_modules, row.is.module);
		if (!whole)
			all.rows.at[all.rows.count++] = row;
		else if (could_be_listed(row.is.state, listing))
			pair->entry = whole;
	}
	pair_all(all, listing->is_format_1 ? pair_unordered_twins : pair_twins);

	FOR_EACH (entry, all.entries)
		if (!entry->is_paired)
			APPEND(pairs.all, (struct pair){.entry = entry->listed});
	map_free(&whole_modules);
	free(all.entries.at);
	free(all.rows.at);
	return pairs;
}
