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
