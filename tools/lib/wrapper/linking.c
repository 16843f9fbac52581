#include "lib/wrapper/linking.h"

#include "lib/wrapper/parts.h"

struct text make_spectest(bool has_table64)
{
	struct wasm_module *spectest = module_new();
	wasm_read_spectest(spectest);
	FOR_EACH (table, spectest->entities[KIND_TABLE])
		if (table->is_64 == has_table64)
			spectest->entities[KIND_TABLE].at[0] = *table;
	spectest->entities[KIND_TABLE].count = 1;
	FOR_EACH (export, spectest->exports)
		export->index = export->kind == KIND_TABLE ? 0 : export->index;
	FOR_EACH (function, spectest->entities[KIND_FUNCTION])
		function->code = module_keep_code(spectest, &(struct text){0});
	return module_finish(spectest);
}

enum { HEADER_SIZE = 8 };

/* Adds the section as it is in that binary, if it is there. */
static void copy_section(struct text *out, struct bytes binary, uint8_t wanted)
{
	struct cursor in = cursor_over(binary);
	for (cursor_take(&in, HEADER_SIZE); in.at != in.end;) {
		const uint8_t *start = in.at;
		uint8_t section = cursor_byte(&in);
		cursor_sized(&in);
		if (section == wanted)
			text_add(out, start, (size_t)(in.at - start));
	}
}

struct text write_relinked(struct wasm_module *module, struct bytes original)
{
	struct text written = module_finish(module), out = {0};
	struct cursor in = cursor_over(text_bytes(&written));
	text_add(&out, cursor_take(&in, HEADER_SIZE).data, HEADER_SIZE);
	while (in.at != in.end) {
		const uint8_t *start = in.at;
		uint8_t section = cursor_byte(&in);
		cursor_sized(&in);
		if (section == SECTION_CUSTOM || section == SECTION_IMPORT || section == SECTION_EXPORT)
			text_add(&out, start, (size_t)(in.at - start));
		else
			copy_section(&out, original, section);
	}
	free(written.data);
	return out;
}
