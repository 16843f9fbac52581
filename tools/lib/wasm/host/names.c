#include "lib/wasm/host/names.h"

/* The spec has a damaged name section ignored, so this takes whatever can be read of it. */
static void read_name_section(struct cursor in, struct bytes *names, uint32_t count)
{
	enum { OF_FUNCTIONS = 1 };
	while (in.at != in.end) {
		uint8_t kind = cursor_byte(&in);
		struct cursor part = cursor_over(cursor_sized(&in));
		for (uint32_t left = kind == OF_FUNCTIONS ? cursor_count(&part) : 0; left; left--) {
			uint32_t function = cursor_index(&part, count);
			struct bytes name = cursor_sized(&part);
			if (!part.failed && name.size)
				names[function] = name;
		}
	}
}

struct bytes *function_names(const struct wasm_module *module)
{
	uint32_t count = module->entities[KIND_FUNCTION].count;
	struct bytes *names = allocate(count, sizeof *names);
	for (uint32_t i = module->exports.count; i--;)
		if (module->exports.at[i].kind == KIND_FUNCTION)
			names[module->exports.at[i].index] = module->exports.at[i].name;
	for (uint32_t i = 0; i < module->customs.count; i++) {
		struct cursor in = cursor_over(module->customs.at[i].content);
		if (bytes_are(cursor_sized(&in), "name"))
			read_name_section(in, names, count);
	}
	return names;
}
