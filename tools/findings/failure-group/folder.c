#include "findings/failure-group/folder.h"

#include "lib/base/digest.h"
#include "lib/base/record.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define EARLIER "earlier/"

static const char *const authors[] = {"triage", "hunt"};

struct ledger_entry {
	const char *digest;
	bool is_from_hunt, is_removed;
};

/* A file to put in place, or with no draft, one to remove. */
struct move {
	const char *draft, *path;
};

typedef LIST(struct move) move_list;

static void record(struct findings_folder *folder, const char *name, const char *digest,
                   bool is_from_hunt)
{
	struct ledger_entry *entry = allocate(1, sizeof *entry);
	*entry = (struct ledger_entry){duplicate(digest), is_from_hunt, false};
	map_set(&folder->ledger, name, entry);
}

struct findings_folder folder_open(const char *path, const char *ledger_path)
{
	struct findings_folder folder = {.path = path, .ledger_path = ledger_path};
	if (!file_is_missing(ledger_path))
		for (struct reader in = reader_open(ledger_path); record_next(&in, 3);)
			record(&folder, in.field[2], in.field[0], RECORD_CHOICE(&in, 1, authors));
	return folder;
}

static char *identity_of(const struct stat *status)
{
	return format("%ju %ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
}

void folder_note_graded(struct findings_folder *folder, const char *path)
{
	struct stat status;
	if (stat(path, &status) == 0)
		map_add(&folder->graded, identity_of(&status));
}

static char *path_of(const struct findings_folder *folder, const char *name)
{
	return format("%s/%s", folder->path, name);
}

static char *script_name(const char *stem)
{
	return format("%s.wast", stem);
}

static char *page_name(const char *stem)
{
	return format("%s.md", stem);
}

static bool holds(const struct findings_folder *folder, const char *name, const char *digest)
{
	const char *path = path_of(folder, name);
	struct stat status;
	return lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
	       same(digest_file(path).hex, digest);
}

static bool holds_script(const struct findings_folder *folder, const char *stem,
                         const struct text *script)
{
	return holds(folder, script_name(stem), digest_of(text_bytes(script)).hex);
}

static bool may_replace(const struct findings_folder *folder, const char *name)
{
	const struct ledger_entry *entry = map_get(&folder->ledger, name);
	struct stat status;
	if (lstat(path_of(folder, name), &status))
		return errno == ENOENT;
	return entry && !after(name, EARLIER) && holds(folder, name, entry->digest) &&
	       !map_get(&folder->graded, identity_of(&status));
}

static bool may_replace_both(const struct findings_folder *folder, const char *stem)
{
	return may_replace(folder, script_name(stem)) && may_replace(folder, page_name(stem));
}

static bool is_free_for(const struct findings_folder *folder, const struct document *document,
                        const struct map *stems_to_avoid)
{
	const char *stem = document->stem;
	if (map_get(&folder->by_stem, stem) || (stems_to_avoid && map_get(stems_to_avoid, stem)))
		return false;
	return may_replace_both(folder, stem) || holds_script(folder, stem, &document->script);
}

struct document *folder_add(struct findings_folder *folder, struct document document,
                            const struct map *stems_to_avoid)
{
	enum { MOST_NAMESAKES = 100000 };
	const char *wanted = document.stem;
	for (size_t copy = 2; !is_free_for(folder, &document, stems_to_avoid); copy++) {
		if (copy > MOST_NAMESAKES)
			die("cannot write %s", path_of(folder, script_name(wanted)));
		document.stem = format("%s-%zu", wanted, copy);
	}
	struct document *added = allocate(1, sizeof *added);
	*added = document;
	map_set(&folder->by_stem, added->stem, added);
	APPEND(folder->documents, added);
	return added;
}

void folder_add_earlier(struct findings_folder *folder, const char *place, const char *stem)
{
	const char *script = format("%s/%s", place, script_name(stem)),
	           *page = format("%s/%s", place, page_name(stem));
	if (file_is_missing(script))
		return;
	struct document document = {format(EARLIER "%s", stem), read_file(script),
	                            .is_from_hunt = true};
	if (!file_is_missing(page))
		document.page = read_file(page);
	folder_add(folder, document, NULL);
}

static void remove_later(struct findings_folder *folder, const char *name, move_list *removals)
{
	struct ledger_entry *entry = map_get(&folder->ledger, name);
	if (entry) {
		entry->is_removed = true;
		APPEND(*removals, (struct move){NULL, path_of(folder, name)});
	}
}

/* What the last run wrote makes way, unless this one has the same script by the same name. */
static void retire(struct findings_folder *folder, const char *stem, move_list *removals)
{
	const struct ledger_entry *entry = map_get(&folder->ledger, script_name(stem));
	struct document *successor = map_get(&folder->by_stem, stem);
	if (successor && holds_script(folder, stem, &successor->script)) {
		successor->is_from_hunt |= entry->is_from_hunt;
	} else if (may_replace_both(folder, stem)) {
		if (entry->is_from_hunt)
			folder_add_earlier(folder, folder->path, stem);
		remove_later(folder, script_name(stem), removals);
		remove_later(folder, page_name(stem), removals);
	}
}

static move_list retire_all(struct findings_folder *folder)
{
	LIST(char *) stems = {0};
	for (size_t i = 0; i < folder->ledger.capacity; i++) {
		const char *name = folder->ledger.entries[i].key,
		           *suffix = name ? strrchr(name, '.') : NULL;
		if (suffix && same(suffix, ".wast") && !after(name, EARLIER))
			APPEND(stems, format("%.*s", (int)(suffix - name), name));
	}
	SORT(stems, by_text);
	move_list removals = {0};
	FOR_EACH (stem, stems)
		retire(folder, *stem, &removals);
	return removals;
}

static struct move draft(const struct findings_folder *folder, const char *path,
                         struct bytes content)
{
	static size_t drafts;
	struct move move = {format("%s.draft%zu", folder->ledger_path, ++drafts), path};
	write_file(move.draft, content);
	return move;
}

static struct bytes ledger_text(const struct findings_folder *folder)
{
	struct text text = {0};
	for (size_t i = 0; i < folder->ledger.capacity; i++) {
		const struct ledger_entry *entry = folder->ledger.entries[i].value;
		if (folder->ledger.entries[i].key && !entry->is_removed)
			text_printf(&text, "%s\t%s\t%s\n", entry->digest, authors[entry->is_from_hunt],
			            folder->ledger.entries[i].key);
	}
	return bytes_of(text_string(&text));
}

static void make_parents(const char *path)
{
	char *copy = duplicate(path);
	for (char *slash = copy; (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		if (!file_exists(copy) && mkdir(copy, 0777))
			die_of_errno(copy);
	}
	free(copy);
}

static void carry_out(move_list moves)
{
	FOR_EACH (move, moves) {
		if (move->draft)
			make_parents(move->path);
		if (move->draft ? rename(move->draft, move->path) : unlink(move->path) && errno != ENOENT)
			die_of_errno(move->path);
	}
}

void folder_commit(struct findings_folder *folder, const char *table_path, struct bytes table,
                   struct bytes unsorted)
{
	static const char unsorted_name[] = "unsorted.tsv";
	move_list removals = retire_all(folder), archived = {0}, written = {0};
	if (may_replace(folder, unsorted_name) && unsorted.size) {
		APPEND(written, draft(folder, path_of(folder, unsorted_name), unsorted));
		record(folder, unsorted_name, digest_of(unsorted).hex, false);
	} else if (may_replace(folder, unsorted_name)) {
		remove_later(folder, unsorted_name, &removals);
	}
	FOR_EACH (item, folder->documents) {
		const struct document *document = *item;
		const char *names[] = {script_name(document->stem), page_name(document->stem)};
		const struct text *texts[] = {&document->script, &document->page};
		move_list *moves = after(document->stem, EARLIER) ? &archived : &written;
		for (size_t i = 0; i < COUNT(names); i++) {
			struct ledger_entry *entry = map_get(&folder->ledger, names[i]);
			if (texts[i]->size && may_replace(folder, names[i])) {
				APPEND(*moves, draft(folder, path_of(folder, names[i]), text_bytes(texts[i])));
				record(folder, names[i], digest_of(text_bytes(texts[i])).hex,
				       document->is_from_hunt);
			} else if (entry) {
				entry->is_from_hunt |= document->is_from_hunt;
			}
		}
	}
	APPEND(written, draft(folder, folder->ledger_path, ledger_text(folder)));
	APPEND(written, draft(folder, table_path, table));

	/* All is written, so only names change now. In this order, even SIGKILL loses nothing. */
	sigset_t all;
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	make_parents(path_of(folder, ""));
	carry_out(archived);
	carry_out(removals);
	carry_out(written);
	rmdir(path_of(folder, UNSORTED));
	rmdir(path_of(folder, PRIVATE UNSORTED));
	rmdir(path_of(folder, PRIVATE));
}
