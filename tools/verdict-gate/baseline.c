#include "verdict-gate/baseline.h"

#include "lib/record.h"

#include <unistd.h>

enum { FORMAT_VERSION = 1, KEYS_ON_A_SHORT_LINE = 100 };
enum field { SCRIPT, MODULE, STATE, KEYS, WHAT, REASON, WHY };
static const char *const state_names[] = {"pass", "fail", "declined", "compiler-crash", "lost"};

enum state state_of(const struct row *row)
{
	static const enum state states[VERDICTS] = {PASSES, FAILS, IS_DECLINED, UNLISTED, UNLISTED};
	return row->kind == COMPILER_CRASH ? CRASHES_COMPILER : states[verdict_of(row->kind)];
}

struct listing *baseline_listing(struct baseline *baseline, const char *identity)
{
	struct listing *listing = map_get(&baseline->by_identity, identity);
	if (!listing) {
		map_set(&baseline->by_identity, identity, listing = allocate(1, sizeof *listing));
		listing->identity = duplicate(identity);
		APPEND(baseline->listings, listing);
	}
	return listing;
}

static void read_entries(struct baseline *baseline, const struct reader *in)
{
	record_require(in, KEYS + 1);
	struct listing *listing = baseline_listing(baseline, in->field[SCRIPT]);
	struct entry entry = {duplicate(in->field[MODULE]),
	                      NULL,
	                      (enum state)RECORD_CHOICE(in, STATE, state_names),
	                      duplicate(in->field[WHAT]),
	                      duplicate(in->field[REASON]),
	                      duplicate(in->field[WHY]),
	                      false,
	                      NULL};
	for (char *keys = duplicate(in->field[KEYS]); (entry.key = next_word(&keys, ' '));)
		APPEND(listing->entries, entry);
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
	if (record_number(&in, 1) != FORMAT_VERSION)
		die_at(path, 1, "this baseline is of format %s, which needs a later wastgate", in.field[1]);

	bool has_end = false;
	while (record_next(&in, 1)) {
		if ((has_end = same(in.field[0], "# end") && in.count == 1))
			continue;
		if (after(in.field[0], "# tool ") && in.count <= KEYS)
			APPEND(baseline->tools, (struct tool){duplicate(after(in.field[0], "# tool ")),
			                                      duplicate(in.field[2]), duplicate(in.field[1])});
		else
			read_entries(baseline, &in);
	}
	if (!has_end)
		die_at(path, in.line, "the baseline stops short of its '# end' line, so it is damaged");
	return baseline;
}

static int by_line(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	int order = strcmp(a->module, b->module);
	order = order ? order : strcmp(state_names[a->state], state_names[b->state]);
	order = order ? order : strcmp(a->what, b->what);
	order = order ? order : strcmp(a->reason, b->reason);
	return order ? order : strcmp(a->why, b->why);
}

static int by_line_and_key(const void *a, const void *b)
{
	return by_line(a, b) ? by_line(a, b)
	                     : strcmp(((const struct entry *)a)->key, ((const struct entry *)b)->key);
}

static int by_text(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *spell_line(const char *identity, const struct entry *first, const struct entry *end)
{
	struct text line = {0};
	text_printf(&line, "%s\t%s\t%s\t", identity, first->module, state_names[first->state]);
	for (const struct entry *entry = first; entry < end; entry++)
		text_printf(&line, "%s%s", entry > first ? " " : "", entry->key);
	text_printf(&line, "\t%s\t%s\t%s", first->what, first->reason, first->why);
	while (line.data[line.size - 1] == '\t')
		line.data[--line.size] = '\0';
	return line.data;
}

/* A long list is divided by first letter, so that one more key changes one short line. */
static const struct entry *end_of_line(const struct entry *first, const struct entry *end,
                                       bool is_divided)
{
	const struct entry *next = first;
	while (next < end && by_line(first, next) == 0 && (!is_divided || *next->key == *first->key))
		next++;
	return next;
}

void baseline_write(const struct baseline *baseline, const struct lane *lane)
{
	LIST(char *) lines = {0};
	FOR_EACH (each, baseline->listings) {
		struct listing *listing = *each;
		SORT(listing->entries, by_line_and_key);
		for (size_t done = 0; done < listing->entries.count;) {
			const struct entry *at = &listing->entries.at[done];
			const struct entry *end =
			    end_of_line(at, listing->entries.at + listing->entries.count, false);
			done += (size_t)(end - at);
			for (bool is_long = end - at > KEYS_ON_A_SHORT_LINE; at < end;) {
				const struct entry *next = end_of_line(at, end, is_long);
				APPEND(lines, spell_line(listing->identity, at, next));
				at = next;
			}
		}
	}
	SORT(lines, by_text);

	char *fresh = format("%s.%d.new", baseline->path, getpid());
	FILE *file = create_file(fresh);
	fprintf(file, "# wastgate baseline\t%d\n", FORMAT_VERSION);
	FOR_EACH (tool, lane->tools)
		fprintf(file, "# tool %s\t%.8s\t%s\n", tool->name, tool->digest,
		        *tool->version ? tool->version : "?");
	FOR_EACH (line, lines)
		fprintf(file, "%s\n", *line);
	fputs("# end\n", file);
	if (fflush(file) || ferror(file) || fsync(fileno(file)) || fclose(file) ||
	    rename(fresh, baseline->path)) {
		remove(fresh);
		die_of_errno(baseline->path);
	}
}
