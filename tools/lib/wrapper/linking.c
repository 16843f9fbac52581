#include "lib/wrapper/linking.h"

#include "lib/wasm/host/encode.h"

void encode_whole_section(struct text *out, enum wasm_section section, struct bytes content)
{
	text_add_byte(out, (uint8_t)section);
	encode_sized(out, content);
}

struct text make_spectest(bool has_table64)
{
	struct wasm_module spectest;
	wasm_read_spectest(&spectest);
	struct vector tables = {0}, exports = {0}, bodies = {0};
	for (uint32_t i = 0; i < spectest.entities[KIND_TABLE].count; i++) {
		const struct wasm_entity *table = wasm_entity(&spectest, KIND_TABLE, i);
		if (table->is_64 == has_table64)
			text_add(vector_item(&tables), table->encoded_type.data, table->encoded_type.size);
	}
	for (uint32_t i = 0; i < spectest.exports.count; i++) {
		struct wasm_export export = spectest.exports.at[i];
		export.index = export.kind == KIND_TABLE ? 0 : export.index;
		encode_export(&exports, export);
	}
	for (uint32_t i = 0; i < spectest.entities[KIND_FUNCTION].count; i++)
		encode_sized(vector_item(&bodies), (struct bytes){(const uint8_t[]){0, OP_END}, 2});

	struct text binary = {0};
	encode_header(&binary);
	encode_whole_section(&binary, SECTION_TYPE, spectest.sections[SECTION_TYPE]);
	encode_whole_section(&binary, SECTION_FUNCTION, spectest.sections[SECTION_FUNCTION]);
	encode_section(&binary, SECTION_TABLE, &tables);
	encode_whole_section(&binary, SECTION_MEMORY, spectest.sections[SECTION_MEMORY]);
	encode_whole_section(&binary, SECTION_GLOBAL, spectest.sections[SECTION_GLOBAL]);
	encode_section(&binary, SECTION_EXPORT, &exports);
	encode_section(&binary, SECTION_CODE, &bodies);
	return binary;
}

static void encode_imports(struct text *out, const struct wasm_module *wasm,
                           const struct wasm_import *imports)
{
	struct vector vector = {0};
	for (uint32_t i = 0; i < wasm->imports.count; i++)
		encode_import(&vector, imports[i],
		              wasm_entity(wasm, imports[i].kind, imports[i].index)->encoded_type);
	encode_section(out, SECTION_IMPORT, &vector);
}

static void encode_exports(struct text *out, const struct wasm_module *wasm,
                           const struct wasm_export *exports)
{
	struct vector vector = {0};
	for (uint32_t i = 0; i < wasm->exports.count; i++)
		encode_export(&vector, exports[i]);
	encode_section(out, SECTION_EXPORT, &vector);
}

struct text rename_module(struct bytes binary, const struct wasm_module *wasm,
                          const struct wasm_import *imports, const struct wasm_export *exports)
{
	struct text out = {0};
	struct cursor in = cursor_over(binary);
	cursor_take(&in, 8);
	encode_header(&out);
	while (in.at != in.end) {
		enum wasm_section section = cursor_byte(&in);
		struct bytes content = cursor_sized(&in);
		if (section == SECTION_IMPORT)
			encode_imports(&out, wasm, imports);
		else if (section == SECTION_EXPORT)
			encode_exports(&out, wasm, exports);
		else
			encode_whole_section(&out, section, content);
	}
	return out;
}
