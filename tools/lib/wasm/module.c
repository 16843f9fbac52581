#include "lib/wasm/wasm.h"

void *wasm_allocate(struct wasm_module *module, size_t count, size_t size)
{
	static uint64_t nothing;
	if (!count)
		return &nothing;
	size_t header = (sizeof(struct wasm_block) + size - 1) / size;
	struct wasm_block *block = allocate(header + count, size);
	block->next = module->blocks;
	module->blocks = block;
	return block->data;
}

void *wasm_make_room(struct wasm_module *module, void *items, uint32_t count, uint32_t *capacity,
                     size_t size)
{
	if (count < *capacity)
		return items;
	*capacity = 2 * count + 1;
	void *larger = wasm_allocate(module, *capacity, size);
	return count ? memcpy(larger, items, count * size) : larger;
}

enum value_type wasm_top_type(const struct wasm_module *module, wasm_type type)
{
	type = nullable(type);
	if (is_defined_type(type)) {
		uint32_t index = index_of_type(type);
		bool is_known = index < module->signatures.count;
		return is_known && module->signatures.at[index].is_function ? FUNCREF : ANYREF;
	}
	switch (type) {
	case NULLFUNCREF:
		return FUNCREF;
	case NULLEXTERNREF:
		return EXTERNREF;
	case NULLEXNREF:
		return EXNREF;
	default:
		return type < ANYREF ? (enum value_type)type : ANYREF;
	}
}

static bool same_types(struct wasm_types a, struct wasm_types b)
{
	return a.count == b.count && (!a.count || memcmp(a.at, b.at, a.count * sizeof *a.at) == 0);
}

bool wasm_same_signature(const struct wasm_signature *a, const struct wasm_signature *b)
{
	return same_types(a->params, b->params) && same_types(a->results, b->results);
}
