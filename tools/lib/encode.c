#include "lib/encode.h"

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

void encode_section(struct text *out, enum wasm_section section, struct vector *vector)
{
	struct text count = {0};
	encode_unsigned(&count, vector->count);
	text_add_byte(out, (uint8_t)section);
	encode_unsigned(out, count.size + vector->items.size);
	text_add(out, count.data, count.size);
	text_add(out, vector->items.data, vector->items.size);
	free(count.data);
	free(vector->items.data);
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
