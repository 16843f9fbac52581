/* suite-gather: reads the names of suites; copies their scripts under safe names, and lists them.
 */
#include "front/suite-gather/suite.h"
#include "lib/base/record.h"

#include <ctype.h>
#include <errno.h>
#include <ftw.h>
#include <sys/stat.h>

static const char usage[] =
    "usage: suite-gather OPTIONS [NAME...]\n"
    "A name is official, corpus, stress, a folder or a script. Prints:\n"
    "  scope  family identity tree|folder path\n"
    "  script name family identity file path in-shard source\n"
    "  shard  index count digest\n"
    "  --to FOLDER     gets NAME/script.wast; when a script changes, the rest of NAME is removed\n"
    "  --names FILE    gets the names of this shard's scripts, the largest first\n"
    "  --programs FOLDER  gets NAME/script.wast for a module with no script, and ../program-names\n"
    "                  their names. With --generated, NAME/generated.wast there is the script\n"
    "  --control FILE  a script to copy as 'control'\n"
    "  --official FOLDER, --corpus FOLDER, --stress FOLDER   where those suites are\n"
    "  --lock FILE     the digests that 'official' must have\n"
    "  --list FILE     more names, one to a line\n"
    "  --shard I/N     the part to copy\n";

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
	(void)status, (void)kind, (void)place;
	return remove(path);
}

/* A copy cannot be edited in mid-run. Its digest goes first and comes back last. */
static struct digest copy_script(struct text content, const char *to, const char *name)
{
	char *folder = format("%s/%s", to, name), *note = format("%s/digest", folder);
	struct digest digest = digest_of(text_bytes(&content));
	if (!file_exists(note) || !same(read_file(note).data, digest.hex)) {
		remove(note);
		if ((nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) && errno != ENOENT) ||
		    mkdir(folder, 0777))
			die_of_errno(folder);
		write_file(format("%s/script.wast", folder), text_bytes(&content));
		write_file(note, bytes_of(digest.hex));
	}
	free(content.data);
	return digest;
}

static char *safe_name(const struct script *script)
{
	const char *slash = strrchr(script->identity, '/');
	char *name = format("%.40s", slash ? slash + 1 : script->identity);
	name[strcspn(name, ".")] = '\0';
	for (char *letter = name; *letter; letter++)
		if (!isalnum((uint8_t)*letter))
			*letter = '_';
	return format("%s_%.12s", name,
	              digest_of(bytes_of(format("%d%s", script->family, script->identity))).hex);
}

static int by_identity(const void *left, const void *right)
{
	const struct script *a = left, *b = right;
	return a->family != b->family ? (int)a->family - (int)b->family
	                              : strcmp(a->identity, b->identity);
}

static int by_size(const void *left, const void *right)
{
	const struct script *a = left, *b = right;
	return a->size != b->size ? (a->size < b->size) - (a->size > b->size) : by_identity(a, b);
}

/* Each script, from the largest down, goes to the shard that has least so far. */
static void choose_shard(struct suite *suite, uint32_t index, uint32_t count, FILE *names)
{
	enum { COST_OF_ANY_SCRIPT = 20000 };
	uint64_t *loads = allocate(count, sizeof *loads);
	SORT(suite->scripts, by_size);
	FOR_EACH (script, suite->scripts) {
		uint32_t lightest = 0;
		for (uint32_t i = 1; i < count; i++)
			lightest = loads[i] < loads[lightest] ? i : lightest;
		loads[lightest] += script->size + COST_OF_ANY_SCRIPT;
		if ((script->is_in_shard = lightest + 1 == index))
			fprintf(names, "%s\n", safe_name(script));
	}
	SORT(suite->scripts, by_identity);
}

struct places {
	const char *scripts, *programs;
	bool has_generated;
	struct text program_names, call_records;
	struct map kept_names;
};

/* Under this name its script is left for the user. */
static char *kept_name(struct places *places, const struct script *script)
{
	char *stem = safe_name(script);
	*strrchr(stem, '_') = '\0';
	return format("%s.wast", map_add(&places->kept_names, stem) ? stem : safe_name(script));
}

static struct digest copy_program(struct places *places, const struct script *script,
                                  struct text source)
{
	char *name = safe_name(script), *folder = format("%s/%s", places->programs, name),
	     *kept = kept_name(places, script);
	mkdir(places->programs, 0777);
	struct digest digest = copy_script(source, places->programs, name);
	write_file(format("%s/names", folder),
	           bytes_of(format("%s\n%s\n",
	                           shown_path(script->family, script->path, script->identity), kept)));
	text_printf(&places->program_names, "%s\n", name);
	if (places->has_generated) {
		copy_script(read_file(format("%s/generated.wast", folder)), places->scripts, name);
		text_put(&places->call_records, read_file(format("%s/records", folder)).data);
	}
	return digest;
}

static struct digest print_scripts(const struct suite *suite, struct places *places)
{
	struct sha256_ctx whole;
	sha256_init(&whole);
	FOR_EACH (scope, suite->scopes)
		scope_write(stdout, *scope);
	FOR_EACH (script, suite->scripts) {
		char *name = safe_name(script);
		struct text content = read_file(script->path);
		bool is_recorded = is_recording(text_bytes(&content));
		if (is_recorded) {
			struct text whole_text = with_files_in_place(script->path, text_bytes(&content));
			free(content.data);
			content = whole_text;
		}
		struct text source = source_of_program(script->path, text_bytes(&content));
		struct digest digest = !script->is_in_shard
		                           ? digest_of(text_bytes(source.size ? &source : &content))
		                       : source.size ? copy_program(places, script, source)
		                                     : copy_script(content, places->scripts, name);
		if (!script->is_in_shard)
			free(content.data);
		digest_part(&whole, bytes_of(format("%s %s", name, digest.hex)));
		script_write(stdout, (struct script_record){
		                         name, script->family, escape(bytes_of(script->identity)),
		                         escape(bytes_of(script->file)),
		                         shown_path(script->family, script->path, script->identity),
		                         script->is_in_shard, is_recorded || source.size > 0, is_recorded});
	}
	fputs(text_string(&places->call_records), stdout);
	write_file(format("%s/../program-names", places->scripts), text_bytes(&places->program_names));
	return digest_end(&whole);
}

static void parse_shard(const char *text, uint32_t *index, uint32_t *count)
{
	enum { MAX_SHARDS = 10000 };
	char *rest = duplicate(text), *first = strsep(&rest, "/");
	uint64_t i, n;
	if (!rest || !parse_number(first, &i) || !parse_number(rest, &n) || i < 1 || i > n ||
	    n > MAX_SHARDS)
		die("a shard is I/N, with I from 1 to N, not '%s'", text);
	*index = (uint32_t)i;
	*count = (uint32_t)n;
}

/* Blanks around a name are taken for slips, unless a file is really called so. */
static char *trimmed(char *line)
{
	if (file_exists(line))
		return line;
	line += strspn(line, " \t");
	for (char *end = line + strlen(line); end > line && isblank((uint8_t)end[-1]);)
		*--end = '\0';
	return line;
}

int main(int argc, char **argv)
{
	struct suite suite = {.folders = {"", "", ""}};
	struct places places = {0};
	const char *to = NULL, *names = NULL, *control = NULL, *lock = NULL, *list = "", *shard = "1/1";
	char **operands = parse_flags(argc, argv, usage,
	                              (struct flag[]){{"to", &to, NULL},
	                                              {"names", &names, NULL},
	                                              {"programs", &places.programs, NULL},
	                                              {"generated", NULL, &places.has_generated},
	                                              {"control", &control, NULL},
	                                              {"official", &suite.folders[OFFICIAL], NULL},
	                                              {"corpus", &suite.folders[CORPUS], NULL},
	                                              {"stress", &suite.folders[STRESS], NULL},
	                                              {"lock", &lock, NULL},
	                                              {"list", &list, NULL},
	                                              {"shard", &shard, NULL},
	                                              {0}});
	if (!to || !names || !control || !lock)
		die("needs --to, --names, --control and --lock; try --help");
	program_invocation_short_name = "wastgate";
	uint32_t index, count;
	parse_shard(shard, &index, &count);

	LIST(char *) named = {0};
	while (*operands)
		APPEND(named, *operands++);
	char *lines = *list ? read_file(list).data : NULL;
	if (lines && after(lines, "\xef\xbb\xbf"))
		lines += 3;
	for (char *line; (line = strsep(&lines, "\r\n"));)
		if (*(line = trimmed(line)))
			APPEND(named, line);
	if (!named.count)
		die("the suite is empty: name scripts or folders with SUITE= or SUITE_FILE=");
	FOR_EACH (name, named) {
		suite_add(&suite, *name);
		if (same(*name, family_names[OFFICIAL]))
			check_lock(&suite, lock);
	}

	mkdir(to, 0777);
	FILE *names_file = create_file(names);
	fputs("control\n", names_file);
	copy_script(read_file(control), to, "control");
	choose_shard(&suite, index, count, names_file);
	close_file(names_file, names);
	places.scripts = to;
	places.programs = places.programs ? places.programs : to;
	struct digest whole = print_scripts(&suite, &places);
	shard_write(stdout, (struct shard_record){index, count, format(SHORT_DIGEST, whole.hex)});
	close_file(stdout, "records");
	return 0;
}
