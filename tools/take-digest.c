/* take-digest: reads files and folders; writes one short digest of all that they hold. */
#include "lib/child.h"
#include "lib/digest.h"

#include <dirent.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char usage[] =
    "usage: take-digest --memo FOLDER [--text TEXT] [PATH...]\n"
    "Prints a digest of the text and of the paths' contents, wherever they lie and whatever their\n"
    "dates. A program that is named itself counts together with its shared libraries.\n"
    "  --memo FOLDER  remembers large files by inode, size and change time\n";

enum { LARGE_FILE = 256 << 10, SETTLED_SECONDS = 2 };

static const char *memo;

static void remember(const char *path, struct bytes content)
{
	char *fresh = format("%s.%d", path, getpid());
	mkdir(memo, 0777);
	write_file(fresh, content);
	if (rename(fresh, path))
		die_of_errno(path);
}

static char *digest_of_file(const char *path, const struct stat *status)
{
	char *note = format("%s/%ju-%ju-%jd-%jd.%ld", memo, (uintmax_t)status->st_dev,
	                    (uintmax_t)status->st_ino, (intmax_t)status->st_size,
	                    (intmax_t)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
	if (status->st_size >= LARGE_FILE && file_exists(note))
		return read_file(note).data;
	struct digest digest = digest_file(path);
	/* A file that has just changed could change again within the same tick of the clock. */
	if (status->st_size >= LARGE_FILE && status->st_ctim.tv_sec < time(NULL) - SETTLED_SECONDS)
		remember(note, bytes_of(digest.hex));
	return duplicate(digest.hex);
}

static char *list_libraries(char *program)
{
	struct child ldd = child_start((char *[]){"ldd", "--", program, NULL}, -1);
	struct text paths = {0};
	text_clear(&paths);
	while (!ldd.has_ended && child_wait(&ldd, seconds_now() + 60))
		for (char *line; (line = child_line(&ldd));) {
			char *path = strstr(line, "=> /"), *end = strrchr(line, '(');
			if (path && end > path)
				text_printf(&paths, "%.*s\n", (int)(end - path - 4), path + 3);
		}
	child_stop(&ldd);
	return paths.data;
}

static void add_path(struct sha256_ctx *context, char *path, bool is_named);

static void add_libraries(struct sha256_ctx *context, char *program, const char *digest)
{
	const char *search_path = getenv("LD_LIBRARY_PATH");
	char *situation = format("%s %s %s", digest, program, search_path ? search_path : "");
	char *note = format("%s/" SHORT_DIGEST ".libraries", memo, digest_of(bytes_of(situation)).hex);
	if (!file_exists(note))
		remember(note, bytes_of(list_libraries(program)));
	for (char *rest = read_file(note).data; *rest;) {
		char *library = strsep(&rest, "\n");
		if (file_exists(library))
			add_path(context, library, false);
	}
}

static int is_visible(const struct dirent *entry)
{
	return entry->d_name[0] != '.';
}

static void add_path(struct sha256_ctx *context, char *path, bool is_named)
{
	struct stat status;
	if (stat(path, &status))
		die_of_errno(path);
	if (!S_ISDIR(status.st_mode)) {
		char *digest = digest_of_file(path, &status);
		digest_part(context, bytes_of(digest));
		if (is_named && status.st_mode & S_IXUSR)
			add_libraries(context, path, digest);
		return;
	}
	struct dirent **entries;
	int count = scandir(path, &entries, is_visible, alphasort);
	if (count < 0)
		die_of_errno(path);
	for (int i = 0; i < count; i++) {
		digest_part(context, bytes_of(entries[i]->d_name));
		add_path(context, format("%s/%s", path, entries[i]->d_name), false);
	}
}

int main(int argc, char **argv)
{
	const char *text = "";
	char **paths = parse_flags(argc, argv, usage,
	                           (struct flag[]){{"memo", &memo, NULL}, {"text", &text, NULL}, {0}});
	if (!memo)
		die("needs --memo; try --help");
	struct sha256_ctx context;
	sha256_init(&context);
	digest_part(&context, bytes_of(text));
	for (; *paths; paths++)
		add_path(&context, *paths, true);
	printf(SHORT_DIGEST "\n", digest_end(&context).hex);
	close_file(stdout, "the digest");
	return 0;
}
