/*
 * synth-rename: reads module names; writes each module again with names that are safe as symbols.
 * synth makes a symbol of any name as it stands, and keeps only one name for each function.
 */
#include "lib/base/record.h"
#include "lib/wasm/host/module.h"

static const char usage[] =
    "usage: synth-rename --modules FOLDER [OPTIONS] <MODULES\n"
    "Writes MODULE.wasm here, and prints the name again. An exported function is exported\n"
    "once, as fINDEX. An imported function is called importINDEX. The start function becomes one\n"
    "more export, for the embedder to call.\n"
    "  --keep-start  leave the start function as it is, for synth's own code to call\n"
    "  --add-memory  give one page to a module that has no memory\n";

struct options {
	bool keeps_start, adds_memory;
};

static struct bytes numbered(struct wasm_module *module, const char *stem, uint32_t number)
{
	char name[32];
	snprintf(name, sizeof name, "%s%" PRIu32, stem, number);
	return module_keep(module, bytes_of(name));
}

static void rename_exports(struct wasm_module *module, bool keeps_start)
{
	bool *is_exported = allocate(module->entities[KIND_FUNCTION].count, sizeof *is_exported);
	const struct wasm_module given = *module;
	module->exports.count = 0;
	for (uint32_t i = 0; i < given.exports.count; i++) {
		struct wasm_export export = given.exports.at[i];
		if (export.kind == KIND_FUNCTION)
			is_exported[export.index] = true;
		else
			add_export(module, numbered(module, "export", i), export.kind, export.index);
	}
	for (uint32_t i = 0; i < module->entities[KIND_FUNCTION].count; i++)
		if (is_exported[i] || (i == module->start && !keeps_start))
			add_export(module, numbered(module, "f", i), KIND_FUNCTION, i);
	module->start = keeps_start ? module->start : WASM_NONE;
	free(is_exported);
}

static struct text renamed(struct wasm_module *module, struct options options)
{
	for (uint32_t i = 0; i < module->imports.count; i++) {
		struct wasm_import *import = &module->imports.at[i];
		import->module = bytes_of("env");
		import->name = import->kind == KIND_FUNCTION ? numbered(module, "import", import->index)
		                                             : numbered(module, "other", i);
	}
	rename_exports(module, options.keeps_start);
	if (options.adds_memory && !module->entities[KIND_MEMORY].count)
		add_entity(module, KIND_MEMORY, (struct wasm_entity){.minimum = 1, .maximum = UINT64_MAX});
	return module_write(module);
}

int main(int argc, char **argv)
{
	const char *folder = NULL;
	struct options options = {0};
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"modules", &folder, NULL},
	                            {"keep-start", NULL, &options.keeps_start},
	                            {"add-memory", NULL, &options.adds_memory},
	                            {0}});
	if (!folder)
		die("needs --modules; try --help");
	for (struct reader in = reader_open(NULL); record_next(&in, 1);) {
		char *source = format("%s/%s.wasm", folder, in.field[0]),
		     *path = format("%s.wasm", in.field[0]);
		struct text binary = read_file(source);
		struct wasm_module *module = module_read(text_bytes(&binary));
		struct text out = module ? renamed(module, options) : (struct text){0};
		write_file(path, text_bytes(module ? &out : &binary));
		puts(in.field[0]);
		module_free(module);
		free(source);
		free(path);
		free(binary.data);
		free(out.data);
	}
	close_file(stdout, "records");
	return 0;
}
