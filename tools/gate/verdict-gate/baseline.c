#include "gate/verdict-gate/baseline.h"

#include <unistd.h>

enum { FORMAT_VERSION = 2, KEYS_ON_A_SHORT_LINE = 100 };
enum field { SCRIPT, MODULE, STATE, KEYS, WHAT, REASON, WHY, BLAME, SYMPTOM, VALUES, CALLS };

/* In the place of a state, these mark lines that list no directive. */
#define LOSS "lost"
#define REACH "reach"
#define FORMAT_1 "format-1"

struct listing *baseline_listing(struct baseline *baseline, const char *identity)
{
	struct listing *listing = map_get(&baseline->by_identity, identity);
	if (!listing) {
		map_set(&baseline->by_identity, identity, listing = allocate(1, sizeof *listing));
		listing->identity = duplicate(identity);
		listing->is_format_1 = baseline->is_format_1;
		APPEND(baseline->listings, listing);
	}
	return listing;
}

/* Format 1 tells how a directive failed only in the words that release 0.1.0 had for it. */
static void migrate_failure(struct entry *entry)
{
	static const struct {
		const char *words;
		enum symptom symptom;
	} wild[] = {
	    {"a crash", SYMPTOM_CRASH},
	    {"a hang", SYMPTOM_HANG},
	    {"a broken calling convention", SYMPTOM_BROKEN_CONVENTION},
	};
	const char *got = "";
	for (const char *at = entry->reason; (at = strstr(at, ", got "));)
		got = at += strlen(", got ");
	for (size_t i = 0; i < COUNT(wild); i++)
		if (after(got, wild[i].words))
			entry->symptom = wild[i].symptom;
	if (got[strcspn(got, ": ")] == ':')
		entry->values = got;
}

static enum symptom read_symptom(const struct reader *in)
{
	const char *names[SYMPTOMS];
	for (enum symptom symptom = NO_SYMPTOM; symptom < SYMPTOMS; symptom++)
		names[symptom] = symptom_name(symptom);
	return (enum symptom)RECORD_CHOICE(in, SYMPTOM, names);
}

static void read_entries(struct listing *listing, const struct reader *in, bool is_format_1)
{
	struct entry entry = {.module = duplicate(in->field[MODULE]),
	                      .state = (enum state)record_choice(in, STATE, state_names, IS_ABSENT),
	                      .values = "",
	                      .calls = *in->field[CALLS] ? record_number(in, CALLS) : 0,
	                      .what = duplicate(in->field[WHAT]),
	                      .reason = duplicate(in->field[REASON]),
	                      .why = duplicate(in->field[WHY])};
	if (entry.state == FAILS && is_format_1) {
		migrate_failure(&entry);
	} else if (entry.state == FAILS) {
		entry.blame = (enum blame)RECORD_CHOICE(in, BLAME, blame_names);
		entry.symptom = read_symptom(in);
		entry.values = duplicate(in->field[VALUES]);
	}
	for (char *keys = duplicate(in->field[KEYS]), *word; (word = next_word(&keys, ' '));) {
		uint64_t order = 0;
		entry.key = strsep(&word, "#");
		const char *number = strsep(&word, "@");
		if (number && (!parse_number(number, &order) || order > UINT32_MAX))
			die_at(in->name, in->line, "'%s#%s' is not a directive's key", entry.key, number);
		entry.after = word ? word : "";
		entry.order = (uint32_t)order;
		APPEND(listing->entries, entry);
	}
}

static struct listed_reach read_reach(const struct reader *in)
{
	struct listed_reach reach = {true, .why = duplicate(in->field[WHY])};
	char *blocks = duplicate(in->field[KEYS]), *reached = strsep(&blocks, "/");
	if (!blocks || !parse_number(reached, &reach.share.reached) ||
	    !parse_number(blocks, &reach.share.blocks) || reach.share.reached > reach.share.blocks)
		die_at(in->name, in->line, "a reach is BLOCKS-REACHED/BLOCKS, not '%s'", in->field[KEYS]);
	free(reached);
	return reach;
}

static void read_line(struct baseline *baseline, const struct reader *in)
{
	record_require(in, KEYS + 1);
	struct listing *listing = baseline_listing(baseline, in->field[SCRIPT]);
	if (same(in->field[STATE], FORMAT_1))
		listing->is_format_1 = true;
	else if (same(in->field[STATE], REACH))
		listing->reach = read_reach(in);
	else if (same(in->field[STATE], LOSS))
		APPEND(listing->losses,
		       (struct loss){duplicate(in->field[WHAT]), duplicate(in->field[WHY])});
	else
		read_entries(listing, in, baseline->is_format_1);
}

/* A script's name may start with '#' too, but its records have more fields. */
struct baseline *baseline_read(const char *path)
{
	struct baseline *baseline = allocate(1, sizeof *baseline);
	*baseline = (struct baseline){.path = path, .exists = !file_is_missing(path)};
	if (!baseline->exists)
		return baseline;
	struct reader in = reader_open(path);
	if (!record_next(&in, 1) || !same(in.field[0], "# wastgate baseline") || in.count != 2)
		die_at(path, 1, "this is not a baseline, or it is damaged");
	baseline->is_format_1 = record_number(&in, 1) == 1;
	if (!baseline->is_format_1 && record_number(&in, 1) != FORMAT_VERSION)
		die_at(path, 1, "this baseline is of format %s, which needs a later wastgate", in.field[1]);

	bool has_end = false;
	while (record_next(&in, 1)) {
		if ((has_end = same(in.field[0], "# end") && in.count == 1))
			continue;
		if (after(in.field[0], "# tool ") && in.count <= KEYS)
			APPEND(baseline->tools, (struct tool){duplicate(after(in.field[0], "# tool ")),
			                                      duplicate(in.field[2]), duplicate(in.field[1])});
		else
			read_line(baseline, &in);
	}
	if (!has_end)
		die_at(path, in.line, "the baseline stops short of its '# end' line, so it is damaged");
	return baseline;
}

int compare_lines(const struct entry *a, const struct entry *b)
{
	int order = strcmp(a->module, b->module);
	order = order ? order : (int)a->state - (int)b->state;
	order = order ? order : (int)a->blame - (int)b->blame;
	order = order ? order : (int)a->symptom - (int)b->symptom;
	order = order ? order : strcmp(a->values, b->values);
	order = order ? order : (a->calls > b->calls) - (a->calls < b->calls);
	order = order ? order : strcmp(a->what, b->what);
	order = order ? order : strcmp(a->reason, b->reason);
	return order ? order : strcmp(a->why, b->why);
}

static int by_line_and_key(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	int order = compare_lines(a, b);
	order = order ? order : strcmp(a->key, b->key);
	return order ? order : (a->order > b->order) - (a->order < b->order);
}

static char *spell_line(const char *identity, const struct entry *first, const struct entry *end)
{
	struct text line = {0};
	text_printf(&line, "%s\t%s\t%s\t", identity, first->module, state_names[first->state]);
	for (const struct entry *entry = first; entry < end; entry++) {
		text_printf(&line, "%s%s", entry > first ? " " : "", entry->key);
		if (entry->order)
			text_printf(&line, "#%" PRIu32 "@%s", entry->order, entry->after);
	}
	text_printf(&line, "\t%s\t%s\t%s\t%s\t%s\t%s", first->what, first->reason, first->why,
	            blame_names[first->blame], symptom_name(first->symptom), first->values);
	if (first->calls)
		text_printf(&line, "\t%" PRIu32, first->calls);
	while (line.data[line.size - 1] == '\t')
		line.data[--line.size] = '\0';
	return line.data;
}

/* A long list is divided by first letter, so that one more key changes one short line. */
static const struct entry *end_of_line(const struct entry *first, const struct entry *end,
                                       bool is_divided)
{
	const struct entry *next = first;
	while (next < end && compare_lines(first, next) == 0 &&
	       (!is_divided || *next->key == *first->key))
		next++;
	return next;
}

struct lines {
	LIST(char *) all;
};

static void spell_listing(struct lines *lines, struct listing *listing)
{
	if (listing->is_format_1 && listing->entries.count)
		APPEND(lines->all, format("%s\t-\t" FORMAT_1 "\t-", listing->identity));
	struct listed_reach reach = listing->reach;
	if (reach.is_listed)
		APPEND(lines->all, format("%s\t-\t" REACH "\t%" PRIu64 "/%" PRIu64 "\t%s of the blocks%s%s",
		                          listing->identity, reach.share.reached, reach.share.blocks,
		                          spell_share(reach.share), *reach.why ? "\t\t" : "", reach.why));
	FOR_EACH (loss, listing->losses)
		APPEND(lines->all,
		       format("%s\t-\t" LOSS "\t-\t%s\t\t%s", listing->identity, loss->what, loss->why));
	SORT(listing->entries, by_line_and_key);
	for (size_t done = 0; done < listing->entries.count;) {
		const struct entry *at = &listing->entries.at[done];
		const struct entry *end =
		    end_of_line(at, listing->entries.at + listing->entries.count, false);
		done += (size_t)(end - at);
		for (bool is_long = end - at > KEYS_ON_A_SHORT_LINE; at < end;) {
			const struct entry *next = end_of_line(at, end, is_long);
			APPEND(lines->all, spell_line(listing->identity, at, next));
			at = next;
		}
	}
}

void baseline_write(const struct baseline *baseline, const struct lane *lane)
{
	struct lines lines = {0};
	FOR_EACH (listing, baseline->listings)
		spell_listing(&lines, *listing);
	SORT(lines.all, by_text);

	char *fresh = format("%s.%d.new", baseline->path, getpid());
	FILE *file = create_file(fresh);
	fprintf(file, "# wastgate baseline\t%d\n", FORMAT_VERSION);
	FOR_EACH (tool, lane->tools)
		fprintf(file, "# tool %s\t%.8s\t%s\n", tool->name, tool->digest,
		        *tool->version || same(tool->name, FLAGS_TOOL) ? tool->version : "?");
	FOR_EACH (line, lines.all)
		fprintf(file, "%s\n", *line);
	fputs("# end\n", file);
	if (fflush(file) || ferror(file) || fsync(fileno(file)) || fclose(file) ||
	    rename(fresh, baseline->path)) {
		remove(fresh);
		die_of_errno(baseline->path);
	}
}
