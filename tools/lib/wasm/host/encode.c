#include "lib/wasm/host/encode.h"

void encode_unsigned(struct text *out, uint64_t number)
{
	for (; number >= 0x80; number >>= 7)
		text_add_byte(out, (uint8_t)(number | 0x80));
	text_add_byte(out, (uint8_t)number);
}

void encode_sized(struct text *out, struct bytes content)
{
	encode_unsigned(out, content.size);
	text_add(out, content.data, content.size);
}

struct text *vector_item(struct vector *vector)
{
	vector->count++;
	return &vector->items;
}

void encode_import(struct vector *imports, struct wasm_import import, struct bytes type)
{
	struct text *out = vector_item(imports);
	encode_sized(out, import.module);
	encode_sized(out, import.name);
	text_add_byte(out, (uint8_t)import.kind);
	text_add(out, type.data, type.size);
}

void encode_export(struct vector *exports, struct wasm_export export)
{
	struct text *out = vector_item(exports);
	encode_sized(out, export.name);
	text_add_byte(out, (uint8_t) export.kind);
	encode_unsigned(out, export.index);
}

void encode_vector(struct text *out, struct vector *vector)
{
	encode_unsigned(out, vector->count);
	text_add(out, vector->items.data, vector->items.size);
	free(vector->items.data);
}

void encode_section(struct text *out, enum wasm_section section, struct vector *vector)
{
	struct text content = {0};
	encode_vector(&content, vector);
	text_add_byte(out, (uint8_t)section);
	encode_sized(out, text_bytes(&content));
	free(content.data);
}

void encode_header(struct text *out)
{
	text_add(out, "\0asm\1\0\0\0", 8);
}

struct wasm_module *load_module(const char *folder, const char *name, struct bytes *binary)
{
	char *path = format("%s/%s.wasm", folder, name);
	struct text content = read_file(path);
	free(path);
	if (binary)
		*binary = text_bytes(&content);
	struct wasm_module *module = allocate(1, sizeof *module);
	return wasm_read(text_bytes(&content), module) ? module : NULL;
}

void encode_signed(struct text *out, int64_t number)
{
	for (; number < -0x40 || number >= 0x40; number >>= 7)
		text_add_byte(out, (uint8_t)(number | 0x80));
	text_add_byte(out, number & 0x7f);
}

struct vector section_items(const struct wasm_module *module, enum wasm_section section)
{
	struct cursor in = cursor_over(module->sections[section]);
	struct vector items = {cursor_count(&in), {0}};
	text_add(&items.items, in.at, (size_t)(in.end - in.at));
	return items;
}

struct text replace_sections(struct bytes binary, struct vector *const sections[SECTION_KINDS],
                             bool drops_start)
{
	static const enum wasm_section order[] = {
	    SECTION_TYPE,       SECTION_IMPORT, SECTION_FUNCTION, SECTION_TABLE, SECTION_MEMORY,
	    SECTION_TAG,        SECTION_GLOBAL, SECTION_EXPORT,   SECTION_START, SECTION_ELEMENT,
	    SECTION_DATA_COUNT, SECTION_CODE,   SECTION_DATA,     SECTION_CUSTOM};
	struct text out = {0};
	encode_header(&out);
	for (const enum wasm_section *section = order; section < order + COUNT(order); section++) {
		struct cursor in = cursor_over(binary);
		cursor_take(&in, 8);
		if (sections[*section])
			encode_section(&out, *section, sections[*section]);
		while (in.at != in.end && !sections[*section] &&
		       !(drops_start && *section == SECTION_START)) {
			const uint8_t *start = in.at;
			bool is_wanted = cursor_byte(&in) == *section;
			cursor_sized(&in);
			text_add(&out, start, is_wanted ? (size_t)(in.at - start) : 0);
		}
	}
	return out;
}
