/* take-digest: reads files, folders and settings; writes one short digest of all that they hold. */
#include "front/take-digest/contents.h"
#include "front/take-digest/program.h"

#include <fnmatch.h>
#include <unistd.h>

static const char usage[] =
    "usage: take-digest --memo FOLDER [OPTIONS] [PATH...]\n"
    "Prints a digest of the paths' contents, wherever they lie and whatever their dates.\n"
    "  --memo FOLDER        remembers large files by inode, size and change time\n"
    "  --text TEXT          counts too\n"
    "  --text-from FILE     likewise\n"
    "  --environment NAMES  so does the environment, but for these variables; * is a wildcard\n"
    "  --hidden             so do hidden files in the folders\n"
    "  --libraries          so do the shared libraries of a program that is named itself\n"
    "  --program NAME       so does this program, found on PATH or from the folder --from.\n"
    "                       Prints 'DIGEST script|binary PATH', or nothing if there is none\n"
    "  --watch FILE         adds the state of each file that it reads to that list\n"
    "\n"
    "usage: take-digest --unchanged FILE\n"
    "If a file of that list has changed since, prints its path and exits with 1.\n";

static bool is_among(const char *variable, const char *patterns)
{
	char *name = format("%.*s", (int)strcspn(variable, "="), variable), *copy = duplicate(patterns);
	const char *pattern = strtok(copy, " ");
	while (pattern && fnmatch(pattern, name, 0))
		pattern = strtok(NULL, " ");
	free(name);
	free(copy);
	return pattern;
}

static void add_environment(struct survey *survey, const char *left_out)
{
	LIST(char *) variables = {0};
	for (char **variable = environ; *variable; variable++)
		if (!is_among(*variable, left_out))
			APPEND(variables, *variable);
	SORT(variables, by_text);
	FOR_EACH (variable, variables)
		digest_part(&survey->context, bytes_of(*variable));
}

static int report_change(const char *watch_list)
{
	const char *changed = first_changed(watch_list);
	if (changed)
		puts(changed);
	close_file(stdout, "the path");
	return changed ? EXIT_DIFFERENT : 0;
}

int main(int argc, char **argv)
{
	struct survey survey = {0};
	const char *text = "", *text_from = NULL, *left_out = NULL, *name = NULL, *from = ".";
	const char *watch = NULL, *unchanged = NULL;
	char **paths = parse_flags(argc, argv, usage,
	                           (struct flag[]){{"memo", &survey.memo, NULL},
	                                           {"text", &text, NULL},
	                                           {"text-from", &text_from, NULL},
	                                           {"environment", &left_out, NULL},
	                                           {"hidden", NULL, &survey.takes_hidden},
	                                           {"libraries", NULL, &survey.takes_libraries},
	                                           {"program", &name, NULL},
	                                           {"from", &from, NULL},
	                                           {"watch", &watch, NULL},
	                                           {"unchanged", &unchanged, NULL},
	                                           {0}});
	if (unchanged)
		return report_change(unchanged);
	if (!survey.memo)
		die("needs --memo; try --help");
	const char *program = name ? find_program(name, from) : NULL;
	if (name && !program)
		return 0;
	if (watch && !(survey.watch = fopen(watch, "ae")))
		die_of_errno(watch);

	sha256_init(&survey.context);
	digest_part(&survey.context, bytes_of(text));
	if (text_from)
		digest_part(&survey.context, bytes_of(read_file(text_from).data));
	if (left_out)
		add_environment(&survey, left_out);
	if (program)
		add_path(&survey, program);
	for (; *paths; paths++)
		add_path(&survey, *paths);
	if (watch)
		close_file(survey.watch, watch);

	printf(SHORT_DIGEST, digest_end(&survey.context).hex);
	if (program)
		printf(" %s %s", is_script(program) ? "script" : "binary", program);
	putchar('\n');
	close_file(stdout, "the digest");
	return 0;
}
