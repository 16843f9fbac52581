#include "front/suite-gather/suite.h"

#include "lib/base/record.h"

#include <errno.h>
#include <fts.h>
#include <libgen.h>
#include <sys/stat.h>

enum { MAX_SCRIPT_MIB = 256 };

static char *normalised(const char *path)
{
	struct text clean = {0};
	text_clear(&clean);
	char *rest = *path == '/' ? duplicate(path) : format("%s/%s", realpath(".", NULL), path);
	for (char *part; (part = strsep(&rest, "/"));) {
		char *last = strrchr(clean.data, '/');
		if (same(part, "..") && last)
			clean.data[clean.size = (size_t)(last - clean.data)] = '\0';
		else if (*part && !same(part, ".") && !same(part, ".."))
			text_printf(&clean, "/%s", part);
	}
	return clean.data;
}

/* What is left of an absolute path below a folder, or NULL. */
static const char *below(const char *folder, const char *path)
{
	const char *rest = folder && path ? after(path, same(folder, "/") ? "" : folder) : NULL;
	return !rest || (*rest && *rest != '/') ? NULL : rest + (*rest == '/');
}

/* From the working directory, without dots or doubled slashes. */
static char *relative_path(const char *path)
{
	char *folder = realpath(".", NULL), *absolute = normalised(path);
	struct text relative = {0};
	for (; !below(folder, absolute); folder = dirname(folder))
		text_put(&relative, "../");
	text_put(&relative, below(folder, absolute));
	if (relative.size && relative.data[relative.size - 1] == '/')
		relative.data[--relative.size] = '\0';
	return relative.data;
}

static char *joined(const char *folder, const char *rest)
{
	return format("%s%s%s", folder, *folder && *rest ? "/" : "", rest);
}

char *shown_path(enum family family, const char *path, const char *identity)
{
	if (family == STRESS)
		return escape(bytes_of(identity));
	const char *near = family == CORPUS ? below(realpath(".", NULL), path) : NULL;
	struct text tidy = {0};
	text_put(&tidy, !near && *path == '/' ? "/" : "");
	for (char *rest = duplicate(near ? near : path), *part; (part = strsep(&rest, "/"));)
		if (*part && !same(part, "."))
			text_printf(&tidy, "%s%s", tidy.size && !same(tidy.data, "/") ? "/" : "", part);
	return escape(text_bytes(&tidy));
}

/* A link to a folder within the project is another name for it. One that leads out is kept. */
static char *place_of(const struct suite *suite, const char *folder, enum family *family)
{
	char *real = realpath(folder, NULL);
	for (*family = 0; *family < LOCAL; ++*family) {
		const char *rest = below(realpath(suite->folders[*family], NULL), real);
		if (rest)
			return joined(*family == CORPUS   ? "corpus/wast"
			              : *family == STRESS ? "stress"
			                                  : "",
			              rest);
	}
	return relative_path(below(realpath(".", NULL), real) ? real : folder);
}

static void add_script(struct suite *suite, struct script script)
{
	if (script.size > (uint64_t)MAX_SCRIPT_MIB << 20)
		die("%s is larger than the limit of %d MiB for a script", script.path, MAX_SCRIPT_MIB);
	if (map_add(&suite->known, format("%d%s", script.family, script.identity)))
		APPEND(suite->scripts, script);
}

static bool is_script_name(const char *name)
{
	const char *suffix = strrchr(name, '.');
	return suffix && strcasecmp(suffix, ".wast") == 0;
}

/* Hidden files are editors' and git's, and beside a `.wastgate` lie our own copies. */
static bool is_passed_over(const FTSENT *entry)
{
	bool may_be_ours = same(entry->fts_name, "work") || same(entry->fts_name, "explained") ||
	                   same(entry->fts_name, "findings") || same(entry->fts_name, "programs") ||
	                   same(entry->fts_name, "repro.wast");
	return entry->fts_name[0] == '.' ||
	       (may_be_ours &&
	        file_exists(format("%s/.wastgate", dirname(duplicate(entry->fts_path)))));
}

/* The family and the identity of each folder on the way down. */
struct place {
	enum family family;
	char *identity;
};

static void enter_folder(struct suite *suite, FTSENT *entry, bool is_recursive)
{
	struct place *place = entry->fts_pointer = allocate(1, sizeof *place);
	const struct place *parent = entry->fts_level ? entry->fts_parent->fts_pointer : NULL;
	place->identity = place_of(suite, entry->fts_path, &place->family);
	if (parent && parent->family == place->family)
		place->identity = joined(parent->identity, entry->fts_name);
	else
		APPEND(suite->scopes,
		       (struct scope_record){place->family, escape(bytes_of(place->identity)),
		                             shown_path(place->family, entry->fts_path, place->identity),
		                             is_recursive});
}

/* What cannot be looked at may be a script or a folder of them. */
static void refuse_if_unseen(const FTSENT *entry, bool is_recursive)
{
	bool has_vanished = entry->fts_errno == ENOENT && !is_script_name(entry->fts_name);
	if (entry->fts_info == FTS_DNR || (entry->fts_info == FTS_NS && !has_vanished) ||
	    entry->fts_info == FTS_ERR)
		die("%s: %s", entry->fts_path, strerror(entry->fts_errno));
	if (entry->fts_info == FTS_SLNONE && (is_recursive || is_script_name(entry->fts_name)))
		die("%s is a link that leads nowhere, so any tests behind it would be left out",
		    entry->fts_path);
}

static void add_folder(struct suite *suite, const char *folder, bool is_recursive)
{
	size_t count = 0;
	FTS *walk = fts_open((char *[]){duplicate(folder), NULL}, FTS_LOGICAL, NULL);
	for (FTSENT *entry; walk && (entry = fts_read(walk));) {
		bool is_folder = entry->fts_info == FTS_D, is_script = is_script_name(entry->fts_name);
		if (entry->fts_level && (is_passed_over(entry) || (is_folder && !is_recursive))) {
			fts_set(walk, entry, FTS_SKIP);
		} else if (is_folder) {
			enter_folder(suite, entry, is_recursive);
		} else if (entry->fts_info == FTS_F && is_script) {
			const struct place *place = entry->fts_parent->fts_pointer;
			const char *file = after(entry->fts_path, folder);
			add_script(suite, (struct script){
			                      place->family, joined(place->identity, entry->fts_name),
			                      duplicate(file + strspn(file, "/")), duplicate(entry->fts_path),
			                      (uint64_t)entry->fts_statp->st_size, false});
			count++;
		} else {
			refuse_if_unseen(entry, is_recursive);
		}
	}
	if (!count && !is_recursive)
		die("%s holds no testsuite, and the submodule could not be fetched; set TESTSUITE= to a checkout "
		    "of github.com/WebAssembly/testsuite",
		    folder);
	if (!count)
		die("%s holds no .wast script", folder);
	fts_close(walk);
}

void suite_add(struct suite *suite, const char *name)
{
	int family = find_name(name, family_names, LOCAL);
	struct stat status;
	if (family >= 0) {
		add_folder(suite, suite->folders[family], family != OFFICIAL);
	} else if (stat(name, &status)) {
		die("%s: %s; a suite is corpus, official, stress, a folder, or a .wast, .wasm or .wat file",
		    name, strerror(errno));
	} else if (S_ISDIR(status.st_mode)) {
		add_folder(suite, name, true);
	} else {
		struct script script = {.file = basename(duplicate(name)),
		                        .path = duplicate(name),
		                        .size = (uint64_t)status.st_size};
		script.identity =
		    joined(place_of(suite, dirname(duplicate(name)), &script.family), script.file);
		add_script(suite, script);
	}
}
