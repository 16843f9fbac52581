/*
 * synth-rename: reads module names; writes each module again with names that are safe as symbols.
 * synth makes a symbol of any name as it stands, and keeps only one name for each function.
 */
#include "lib/base/record.h"
#include "lib/wasm/host/encode.h"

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

static void encode_name(struct text *out, const char *stem, uint32_t index)
{
	char *name = format("%s%" PRIu32, stem, index);
	encode_sized(out, bytes_of(name));
	free(name);
}

static void add_export(struct vector *exports, const char *stem, uint32_t number,
                       enum wasm_kind kind, uint32_t index)
{
	encode_name(vector_item(exports), stem, number);
	text_add_byte(&exports->items, (uint8_t)kind);
	encode_unsigned(&exports->items, index);
}

static void encode_exports(struct text *out, const struct wasm_module *module, bool keeps_start)
{
	struct vector exports = {0};
	bool *is_exported = allocate(module->entities[KIND_FUNCTION].count, sizeof *is_exported);
	for (uint32_t i = 0; i < module->exports.count; i++) {
		const struct wasm_export *export = &module->exports.at[i];
		if (export->kind == KIND_FUNCTION)
			is_exported[export->index] = true;
		else
			add_export(&exports, "export", i, export->kind, export->index);
	}
	for (uint32_t i = 0; i < module->entities[KIND_FUNCTION].count; i++)
		if (is_exported[i] || (i == module->start && !keeps_start))
			add_export(&exports, "f", i, KIND_FUNCTION, i);
	encode_section(out, SECTION_EXPORT, &exports);
	free(is_exported);
}

static void encode_imports(struct text *out, const struct wasm_module *module)
{
	struct vector imports = {0};
	for (uint32_t i = 0; i < module->imports.count; i++) {
		const struct wasm_import *import = &module->imports.at[i];
		struct bytes type = wasm_entity(module, import->kind, import->index)->encoded_type;
		encode_sized(vector_item(&imports), bytes_of("env"));
		encode_name(&imports.items, import->kind == KIND_FUNCTION ? "import" : "other",
		            import->kind == KIND_FUNCTION ? import->index : i);
		text_add_byte(&imports.items, (uint8_t)import->kind);
		text_add(&imports.items, type.data, type.size);
	}
	encode_section(out, SECTION_IMPORT, &imports);
}

static struct text renamed(const struct wasm_module *module, struct bytes binary,
                           struct options options)
{
	struct text out = {0};
	struct cursor in = cursor_over(binary);
	text_add(&out, cursor_take(&in, 8).data, 8);
	bool has_exports = false;
	bool needs_memory = options.adds_memory && !module->entities[KIND_MEMORY].count;
	while (in.at != in.end) {
		const uint8_t *start = in.at;
		uint8_t section = cursor_byte(&in);
		cursor_sized(&in);
		if (needs_memory && section >= SECTION_MEMORY) {
			text_add(&out, (const uint8_t[]){SECTION_MEMORY, 3, 1, 0, 1}, 5);
			needs_memory = false;
			if (section == SECTION_MEMORY) /* an empty one */
				continue;
		}
		if ((section == SECTION_EXPORT || section == SECTION_START) && !has_exports) {
			encode_exports(&out, module, options.keeps_start);
			has_exports = true;
		}
		if (section == SECTION_IMPORT)
			encode_imports(&out, module);
		else if (section != SECTION_EXPORT && (section != SECTION_START || options.keeps_start))
			text_add(&out, start, (size_t)(in.at - start));
	}
	return out;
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
		struct bytes binary;
		const struct wasm_module *module = load_module(folder, in.field[0], &binary);
		struct text out = module ? renamed(module, binary, options) : (struct text){0};
		char *path = format("%s.wasm", in.field[0]);
		write_file(path, module ? text_bytes(&out) : binary);
		puts(in.field[0]);
		free(path);
		free(out.data);
	}
	close_file(stdout, "records");
	return 0;
}
