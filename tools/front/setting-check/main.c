/* setting-check: reads the names that a user has set; refuses one that nothing would read. */
#include "front/setting-check/uses.h"

#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <sys/stat.h>

static const char usage[] =
    "usage: setting-check --names FILE --built-in FOLDER [OPTIONS]\n"
    "Exits with 2 if a name is set that no goal, no adapter and no line of the file uses. Prints\n"
    "those that only an adapter's sut.environment takes.\n"
    "  --names FILE       the settings of the goals\n"
    "  --built-in FOLDER  wastgate's adapters\n"
    "  --adapters FOLDER  the user's\n"
    "  --file FILE        wastgate.mk, which need not exist\n"
    "  --set NAMES        those that it sets\n"
    "  --typed NAMES      those of the command line\n";

/* Goals read these too, but they are not ours to keep from a compiler. */
static const char shared_names[] =
    "PATH HOME TMPDIR LD_LIBRARY_PATH XDG_CACHE_HOME PARALLEL_SSH ONLY";

enum { LARGEST_SOURCE = 1 << 20 };

struct checker {
	const char *path;
	line_list lines;
	struct uses ours;  /* of the goals and our adapters, whose settings are all in capitals */
	struct uses users; /* of the user's adapters and wastgate.mk */
	struct map graded; /* what SUT may name */
};

static void read_sources(struct checker *checker, struct uses *uses, const char *pattern)
{
	glob_t found = {0};
	glob(pattern, GLOB_BRACE, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		char *path = found.gl_pathv[i], *name = basename(duplicate(path));
		struct stat status;
		if (stat(path, &status) || !S_ISREG(status.st_mode) || status.st_size > LARGEST_SOURCE ||
		    same(name, "wastgate.mk"))
			continue;
		line_list lines = lines_of(read_file(path).data);
		FOR_EACH (line, lines)
			note_uses(uses, line->text);
		char *suffix = strrchr(name, '.');
		if (suffix && same(suffix, ".mk"))
			map_add(&checker->graded, format("%.*s", (int)(suffix - name), name));
	}
}

static char *as_pattern(const char *folder)
{
	struct text pattern = {0};
	for (; *folder; folder++)
		text_printf(&pattern, *folder == '/' ? "%c" : "\\%c", *folder);
	return pattern.data;
}

static void read_adapters(struct checker *checker, const char *built_in, const char *users)
{
	read_sources(checker, &checker->ours, format("%s/*/*.{mk,inc,sh}", as_pattern(built_in)));
	if (!*users)
		return;
	struct checker theirs = {0};
	read_sources(&theirs, &checker->users, format("%s/*.{mk,inc}", as_pattern(users)));
	for (size_t i = 0; i < theirs.graded.capacity; i++) {
		const char *name = theirs.graded.entries[i].key;
		if (name && map_add(&checker->graded, name))
			read_sources(checker, &checker->users,
			             format("%s/*", as_pattern(format("%s/%s", users, name))));
	}
}

/* Make takes a file that it cannot read for one that is not there. */
static void read_settings_file(struct checker *checker)
{
	if (file_is_missing(checker->path))
		return;
	struct text content = read_file(checker->path);
	if (strlen(content.data) != content.size)
		die_at(checker->path, 1, "this file has a NUL byte; save it as UTF-8, not UTF-16");
	checker->lines = lines_of(content.data);
	FOR_EACH (line, checker->lines)
		note_uses(&checker->users, line->text);
}

static bool holds_word(const char *text, const char *end, const char *word)
{
	size_t size = strlen(word);
	for (const char *at = text; (at = strstr(at, word)) && at < end; at++)
		if ((at == text || strchr(" \t", at[-1])) && strchr(" \t:+?!=", at[size]))
			return true;
	return false;
}

/* The first line with this name before any '='. It is `export`'s line, if there is one. */
static const struct line *line_that_sets(const struct checker *checker, const char *name)
{
	const struct line *first = NULL;
	FOR_EACH (line, checker->lines) {
		const char *end = line->text + strcspn(line->text, "=");
		if (holds_word(line->text, end, name) && (!first || holds_word(line->text, end, "export")))
			first = line;
	}
	return first;
}

static bool is_exported(const struct checker *checker, const char *name)
{
	const struct line *line = line_that_sets(checker, name);
	return line && holds_word(line->text, line->text + strcspn(line->text, "="), "export");
}

static const char *setting_meant_by(const struct checker *checker, const char *name)
{
	const char *ours = nearest_name(&checker->ours, name);
	const char *users = nearest_name(&checker->users, name);
	return users && (!ours || strcasecmp(users, name) == 0) ? users : ours;
}

/* The NAME of NAME.sut or NAME.flags, or NULL. */
static char *variant_in(const char *name)
{
	int size = (int)strspn(name, NAME_LETTERS "-");
	bool is_variant = size && (same(name + size, ".sut") || same(name + size, ".flags"));
	return is_variant ? format("%.*s", size, name) : NULL;
}

static bool is_known(const struct checker *checker, const char *name)
{
	if (variant_in(name) && map_get(&checker->graded, variant_in(name)))
		return true;
	if (!has_lower_case(name))
		return map_get(&checker->ours.names, name) || is_used(&checker->users, name);
	/* An adapter reads $(toycc), but `need` sets that from TOYCC. */
	struct uses in_file = {0};
	FOR_EACH (line, checker->lines)
		note_uses(&in_file, line->text);
	const char *meant = setting_meant_by(checker, name);
	return is_used(meant && strcasecmp(meant, name) == 0 ? &in_file : &checker->users, name);
}

static _Noreturn void refuse(const struct checker *checker, const struct line *line,
                             const char *name)
{
	const char *meant = setting_meant_by(checker, name);
	char *advice = variant_in(name) ? format("a variant needs %s.sut too", variant_in(name))
	               : meant          ? format("did you mean %s?", meant)
	                                : duplicate("to pass it to the compiler, export it");
	if (line)
		die_at(checker->path, line->number, "%s is not a setting; %s", name, advice);
	die("%s is not a setting; %s", name, advice);
}

static void check_name(const struct checker *checker, const char *name, bool is_typed)
{
	/* What only an included makefile sets is that file's own business. */
	const struct line *line = is_typed ? NULL : line_that_sets(checker, name);
	if ((!is_typed && !line) || is_exported(checker, name) || is_known(checker, name))
		return;
	if (!is_switch(&checker->ours, name) && !is_switch(&checker->users, name))
		refuse(checker, line, name);
	printf("%s ", name);
}

/* To Make, `NAME: value` is a rule, and `check: NAME = value` holds for one target alone. */
static void check_rule(const struct checker *checker, const struct line *line)
{
	const char *text = line->text + strspn(line->text, " ");
	int size = (int)strspn(text, NAME_LETTERS ".-");
	const char *colon = text + size + strspn(text + size, " ");
	if (!size || *text == '.' || *colon != ':' || colon[strspn(colon, ":")] == '=')
		return;
	const char *name = format("%.*s", size, text), *meant = setting_meant_by(checker, name);
	bool has_recipe = strchr(colon, ';') || (line + 1 < checker->lines.at + checker->lines.count &&
	                                         *line[1].text == '\t');
	bool names_setting =
	    !has_lower_case(name) || (meant && strcasecmp(meant, name) == 0) || variant_in(name);
	if (!has_recipe && names_setting)
		die_at(checker->path, line->number, "this is a rule, which sets nothing; write %s =%s",
		       meant && !strchr(name, '.') ? meant : name, colon + 1);
	if (!has_recipe && strchr(colon, '='))
		die_at(checker->path, line->number, "a setting holds for every goal; leave out '%s:'",
		       name);
}

static void note_variants(struct checker *checker, const char *names)
{
	for (char *name = strtok(duplicate(names), " "); name; name = strtok(NULL, " "))
		if (variant_in(name) && same(strchr(name, '.'), ".sut"))
			map_add(&checker->graded, variant_in(name));
}

static void check_names(const struct checker *checker, const char *names, bool are_typed)
{
	for (char *name = strtok(duplicate(names), " "); name; name = strtok(NULL, " "))
		check_name(checker, name, are_typed);
}

int main(int argc, char **argv)
{
	static struct checker checker = {.path = "wastgate.mk"};
	const char *names = NULL, *built_in = NULL, *adapters = "", *set = "", *typed = "";
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"names", &names, NULL},
	                            {"built-in", &built_in, NULL},
	                            {"adapters", &adapters, NULL},
	                            {"file", &checker.path, NULL},
	                            {"set", &set, NULL},
	                            {"typed", &typed, NULL},
	                            {0}});
	if (!names || !built_in)
		die("needs --names and --built-in; try --help");
	program_invocation_short_name = "wastgate";

	char *known = format("%s %s", read_file(names).data, shared_names);
	for (char *name = strtok(known, " \n"); name; name = strtok(NULL, " \n"))
		map_add(&checker.ours.names, name);
	read_adapters(&checker, built_in, adapters);
	read_settings_file(&checker);
	note_variants(&checker, set);
	note_variants(&checker, typed);

	FOR_EACH (line, checker.lines)
		check_rule(&checker, line);
	check_names(&checker, set, false);
	check_names(&checker, typed, true);
	close_file(stdout, "the names");
	return 0;
}
