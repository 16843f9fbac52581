/*
 * The folder of findings, which is shared with the user. A ledger has the digest of each file that
 * was written there: digest hunt|triage path. Any other file, and any that has been edited or is
 * being graded, stays as it is. What a hunt wrote is never deleted, but moves to earlier/.
 */
#pragma once

#include "lib/base/map.h"

#define UNSORTED "unsorted/"
#define PRIVATE "private/"

/* A script and its page, as STEM.wast and STEM.md. */
struct document {
	const char *stem; /* from the folder */
	struct text script, page;
	bool is_from_hunt;
};

struct findings_folder {
	const char *path, *ledger_path;
	struct map ledger; /* by path */
	struct map graded; /* by device and inode */
	LIST(struct document *) documents;
	struct map by_stem;
};

struct findings_folder folder_open(const char *path, const char *ledger_path);
void folder_note_graded(struct findings_folder *folder, const char *path);
/* It gets that stem, or one with a number if that is in use. The caller may then add a page. */
struct document *folder_add(struct findings_folder *folder, struct document document,
                            const struct map *stems_to_avoid);
/* Adds to earlier/ the script and the page that lie elsewhere, at PLACE/STEM. */
void folder_add_earlier(struct findings_folder *folder, const char *place, const char *stem);
/*
 * Nothing in the folder changes until now. The table is put in place along with it, and so is that
 * of the unsorted scripts, which lies within it unless it is empty.
 */
void folder_commit(struct findings_folder *folder, const char *table_path, struct bytes table,
                   struct bytes unsorted);
