/* wast-assemble: reads directives; assembles their modules and writes them again, naming binaries.
 */
#include "grade/wast-assemble/assembler.h"
#include "lib/base/child.h"
#include "lib/base/map.h"
#include "lib/record/directive.h"

static const char usage[] =
    "usage: wast-assemble --modules FOLDER [OPTIONS] [-- ASSEMBLER...] <DIRECTIVES\n"
    "Gives each text module the binary of 'ASSEMBLER... X.wat -o X.wasm'. Prints the directives,\n"
    "which now name each module by the digest of its binary, or else have a note.\n"
    "  --unchecked FLAG      makes the assembler take an invalid module\n"
    "  --or FLAGS            more flags, for a second try at a module that is refused\n"
    "  --wast2json PROGRAM   the assembler's twin for scripts, which takes many modules at once\n"
    "  --wasm-tools PROGRAM  is tried before the assembler\n"
    "  --skip-invalid        leave out the modules that are meant to be refused\n"
    "  --timeout SECONDS     for one module (300)\n";

struct options {
	const char *unchecked_flag, *second_flags, *wast2json, *wasm_tools;
	char **assembler;
};

/* Valid modules and invalid ones get different flags, so they are kept apart. */
struct pile {
	bool is_invalid;
	struct map by_file;
	LIST(struct module *) waiting;
};

static void try_assembler(const struct workshop *workshop, struct pile *pile,
                          struct assembler assembler)
{
	assemble(workshop, &assembler, pile->waiting.at, pile->waiting.count);
	size_t left = 0;
	FOR_EACH (module, pile->waiting)
		if (!(*module)->binary)
			pile->waiting.at[left++] = *module;
	pile->waiting.count = left;
}

static void assemble_pile(const struct workshop *workshop, struct pile *pile,
                          const struct options *options)
{
	/* Its `parse` reads its own output again, and so refuses a few invalid modules. */
	char *json_from_wast[] = {(char *)options->wasm_tools, "json-from-wast", "--wasm-dir",
	                          (char *)workshop->folder, NULL};
	if (*options->wasm_tools)
		try_assembler(workshop, pile,
		              (struct assembler){.for_script = json_from_wast, .flags = ""});
	if (!*options->assembler)
		return;

	/* With fewer features an assembler keeps to the encodings that every compiler knows. */
	char *wast2json[] = {(char *)options->wast2json, NULL};
	struct assembler assembler = {.for_module = options->assembler,
	                              .for_script = *options->wast2json ? wast2json : NULL,
	                              .flags = pile->is_invalid ? options->unchecked_flag : "",
	                              .is_unchecked = pile->is_invalid,
	                              .is_fallback = *options->wasm_tools};
	assembler.lacks_features = *options->second_flags;
	try_assembler(workshop, pile, assembler);
	assembler.lacks_features = false;
	assembler.flags = format("%s %s", options->second_flags, assembler.flags);
	if (*options->second_flags)
		try_assembler(workshop, pile, assembler);
}

static struct module *module_of(struct pile *pile, const char *folder, const char *file)
{
	struct module *module = map_get(&pile->by_file, file);
	if (module)
		return module;
	const char *suffix = strchrnul(file, '.');
	module = allocate(1, sizeof *module);
	module->stem = format("%.*s", (int)(suffix - file), file);
	map_set(&pile->by_file, file, module);
	if (same(suffix, ".wasm")) {
		module->binary = module->stem;
		return module;
	}
	char *path = format("%s/%s", folder, file);
	module->text = read_file(path);
	APPEND(pile->waiting, module);
	free(path);
	return module;
}

int main(int argc, char **argv)
{
	struct workshop workshop = {0};
	struct options options = {"", "", "", "", NULL};
	const char *timeout = "300";
	bool skips_invalid = false;
	options.assembler = parse_flags(argc, argv, usage,
	                                (struct flag[]){{"modules", &workshop.folder, NULL},
	                                                {"unchecked", &options.unchecked_flag, NULL},
	                                                {"or", &options.second_flags, NULL},
	                                                {"wast2json", &options.wast2json, NULL},
	                                                {"wasm-tools", &options.wasm_tools, NULL},
	                                                {"skip-invalid", NULL, &skips_invalid},
	                                                {"timeout", &timeout, NULL},
	                                                {0}});
	if (!workshop.folder || (!*options.assembler && !*options.wasm_tools))
		die("needs --modules and an assembler; try --help");
	workshop.seconds = flag_seconds("timeout", timeout);

	struct pile valid = {0}, invalid = {.is_invalid = true};
	LIST(struct entry {
		struct directive directive;
		const struct module *module;
	})
	entries = {0};
	const char *skipped = note_of(OUTCOME_SKIPPED, "no compiler of this run validates");
	struct reader in = reader_open(NULL);
	for (struct directive directive; directive_next(&in, &directive);) {
		struct pile *pile = directive.action == ACTION_VALIDATE ? &invalid : &valid;
		if (skips_invalid && directive.action == ACTION_VALIDATE) {
			directive.name = "";
			directive.note = skipped;
		}
		bool has_module = offers_module(directive.action) && *directive.name;
		APPEND(entries, (struct entry){directive_copy(directive),
		                               has_module ? module_of(pile, workshop.folder, directive.name)
		                                          : NULL});
	}

	assemble_pile(&workshop, &valid, &options);
	assemble_pile(&workshop, &invalid, &options);
	FOR_EACH (entry, entries) {
		if (entry->module && entry->module->binary) {
			entry->directive.name = entry->module->binary;
		} else if (entry->module) {
			entry->directive.name = "";
			entry->directive.note = note_of(OUTCOME_UNSUPPORTED, "the assembler cannot read it: %s",
			                                entry->module->complaint.words);
		}
		directive_print(stdout, &entry->directive);
	}
	close_file(stdout, "records");
	return 0;
}
