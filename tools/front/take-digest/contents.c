#include "front/take-digest/contents.h"

#include "front/take-digest/program.h"
#include "lib/base/record.h"

#include <fts.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LARGE_FILE = 256 << 10, SETTLED_SECONDS = 2 };

enum watch_field { WATCH_FILE, WATCH_CHANGE, WATCH_DIGEST, WATCH_PATH, WATCH_FIELDS };

static char *file_and_date(const struct stat *status)
{
	return format("%ju-%ju-%jd-%jd.%ld", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino,
	              (intmax_t)status->st_size, (intmax_t)status->st_mtim.tv_sec,
	              status->st_mtim.tv_nsec);
}

/* Unlike a file's date, this cannot be set back. */
static char *change_time(const struct stat *status)
{
	return format("%jd.%ld", (intmax_t)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
}

static char *digest_through_memo(const char *memo, const char *path, const struct stat *status)
{
	char *note = format("%s/%s-%s", memo, file_and_date(status), change_time(status));
	if (file_exists(note))
		return read_file(note).data;
	char *digest = duplicate(digest_file(path).hex), *fresh = format("%s.%d", note, getpid());
	/* A file that has just changed could change again within the same tick of the clock. */
	if (status->st_ctim.tv_sec < time(NULL) - SETTLED_SECONDS) {
		mkdir(memo, 0777);
		write_file(fresh, bytes_of(digest));
		if (rename(fresh, note))
			die_of_errno(note);
	}
	return digest;
}

static void add_file(struct survey *survey, const char *path, const struct stat *status)
{
	char *digest = status->st_size >= LARGE_FILE ? digest_through_memo(survey->memo, path, status)
	                                             : duplicate(digest_file(path).hex);
	digest_part(&survey->context, bytes_of(digest));
	if (survey->watch)
		fprintf(survey->watch, "%s\t%s\t%s\t%s\n", file_and_date(status), change_time(status),
		        digest, escape(bytes_of(path)));
	free(digest);
}

static void add_libraries(struct survey *survey, const char *program)
{
	struct stat status;
	for (char *rest = list_libraries(program), *library; (library = next_word(&rest, '\n'));)
		if (stat(library, &status) == 0)
			add_file(survey, library, &status);
}

/* git's folder and an OUT both change while nothing that a compiler reads does. */
static bool is_passed_over(const struct survey *survey, const FTSENT *entry)
{
	if (entry->fts_name[0] == '.' && (!survey->takes_hidden || same(entry->fts_name, ".git")))
		return true;
	return entry->fts_info == FTS_D && file_exists(format("%s/.wastgate", entry->fts_path));
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
	return strcmp((*a)->fts_name, (*b)->fts_name);
}

void add_path(struct survey *survey, const char *path)
{
	if (!file_exists(path))
		die_of_errno(path);
	FTS *walk = fts_open((char *[]){duplicate(path), NULL}, FTS_LOGICAL, by_name);
	for (FTSENT *entry; walk && (entry = fts_read(walk));) {
		if (entry->fts_level && is_passed_over(survey, entry)) {
			fts_set(walk, entry, FTS_SKIP);
		} else if (entry->fts_info == FTS_F) {
			digest_part(&survey->context, bytes_of(entry->fts_path + strlen(path)));
			add_file(survey, entry->fts_path, entry->fts_statp);
			if (survey->takes_libraries && !entry->fts_level)
				add_libraries(survey, path);
		} else if (entry->fts_errno && entry->fts_info != FTS_SLNONE) {
			die("%s: %s", entry->fts_path, strerror(entry->fts_errno));
		}
	}
	if (!walk || fts_close(walk))
		die_of_errno(path);
}

/* A file that was rewritten counts even if it holds the same again, but not one that gained a link.
 */
static bool has_changed(char *const *watched)
{
	const char *path = unescape(watched[WATCH_PATH]).data;
	struct stat status;
	if (stat(path, &status) || !same(file_and_date(&status), watched[WATCH_FILE]))
		return true;
	return !same(change_time(&status), watched[WATCH_CHANGE]) &&
	       !same(digest_file(path).hex, watched[WATCH_DIGEST]);
}

const char *first_changed(const char *watch_list)
{
	for (struct reader in = reader_open(watch_list); record_next(&in, WATCH_FIELDS);)
		if (has_changed(in.field))
			return in.field[WATCH_PATH];
	return NULL;
}
