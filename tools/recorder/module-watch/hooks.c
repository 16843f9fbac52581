/*
 * The module of hooks. A table takes no JavaScript function, so it imports each and exports it
 * again. Two are called so often that they first look at a byte in its memory, where the recorder
 * marks what it has seen: a region for the lines of the watched memory, and then one for each
 * table.
 */
#include "lib/wasm/host/temporaries.h"
#include "lib/wrapper/parts.h"
#include "recorder/module-watch/watch.h"

enum { REGION_BITS = 32 - LINE_BITS, REGION_SIZE = 1 << REGION_BITS };

uint32_t signature_of_hook(struct wasm_module *module, enum hook hook)
{
	static const uint32_t counts[FIRST_CALL_HOOK] = {[HOOK_MEMORY] = 3,
	                                                 [HOOK_TABLE] = 4,
	                                                 [HOOK_IS_FOREIGN] = 3,
	                                                 [HOOK_ENTER] = 1,
	                                                 [HOOK_SEGMENT] = 3};
	static const wasm_type numbers[] = {I32, I32, I32, I32};
	return add_signature(module, (struct type_list){numbers, counts[hook]},
	                     (struct type_list){numbers, hook == HOOK_IS_FOREIGN});
}

static uint32_t add_memory_filter(struct wasm_module *module)
{
	enum { START, SIZE, ACCESS };
	struct text code = {0};
	PUT(&code, OP_LOCAL_GET, SIZE);
	PUT(&code, OP_I32_CONST, LINE_SIZE);
	PUT(&code, OP_I32_GT_U);
	for (uint32_t is_last = 0; is_last < 2; is_last++) {
		PUT(&code, OP_LOCAL_GET, START);
		if (is_last) {
			PUT(&code, OP_LOCAL_GET, SIZE);
			PUT(&code, OP_I32_ADD);
			PUT(&code, OP_I32_CONST, 1);
			PUT(&code, OP_I32_SUB);
		}
		PUT(&code, OP_I32_CONST, LINE_BITS);
		PUT(&code, OP_I32_SHR_U);
		PUT(&code, OP_I32_LOAD8_U);
		PUT(&code, OP_LOCAL_GET, ACCESS);
		PUT(&code, OP_I32_LT_U);
		PUT(&code, OP_I32_OR);
	}
	PUT(&code, OP_IF, .type = NO_TYPE);
	put_parameters(&code, 3);
	PUT(&code, OP_CALL, HOOK_MEMORY);
	PUT(&code, OP_END);
	return add_function(module, TYPES(I32, I32, I32), NO_TYPES, &code);
}

static uint32_t add_table_filter(struct wasm_module *module)
{
	enum { TABLE, INDEX };
	struct text code = {0};
	PUT(&code, OP_LOCAL_GET, TABLE);
	PUT(&code, OP_I32_CONST, REGION_BITS);
	PUT(&code, OP_I32_SHL);
	PUT(&code, OP_LOCAL_GET, INDEX);
	PUT(&code, OP_I32_CONST, REGION_SIZE - 1);
	PUT(&code, OP_I32_AND);
	PUT(&code, OP_I32_ADD);
	PUT(&code, OP_I32_LOAD8_U, .offset = REGION_SIZE);
	PUT(&code, OP_IF, .type = I32);
	PUT(&code, OP_I32_CONST, 0);
	PUT(&code, OP_ELSE);
	put_parameters(&code, 3);
	PUT(&code, OP_CALL, HOOK_IS_FOREIGN);
	PUT(&code, OP_END);
	return add_function(module, TYPES(I32, I32, I32), TYPES(I32), &code);
}

static uint32_t import_hook(struct wasm_module *module, const char *name, uint32_t signature)
{
	return add_import(module, bytes_of("recorder"), bytes_of(name), KIND_FUNCTION,
	                  (struct wasm_entity){.signature = signature});
}

struct text make_hooks(const struct wasm_module *watched)
{
	static const char *const names[FIRST_CALL_HOOK] = {"memory", "table", "isForeign", "enter",
	                                                   "segment"};
	struct wasm_module *module = module_with_types_of(watched);
	for (enum hook hook = 0; hook < FIRST_CALL_HOOK; hook++)
		import_hook(module, names[hook], signature_of_hook(module, hook));
	for (uint32_t i = 0; i < watched->signatures.count; i++)
		if (is_plain(&watched->signatures.at[i]))
			export_by_number(module, FIRST_CALL_HOOK + i, import_hook(module, "call", i));

	uint64_t pages =
	    (uint64_t)(watched->entities[KIND_TABLE].count + 1) * (REGION_SIZE / WASM_PAGE);
	add_export(
	    module, bytes_of("marks"), KIND_MEMORY,
	    add_entity(module, KIND_MEMORY, (struct wasm_entity){.minimum = pages, .maximum = pages}));
	for (enum hook hook = 0; hook < FIRST_CALL_HOOK; hook++)
		export_by_number(module, hook,
		                 hook == HOOK_MEMORY       ? add_memory_filter(module)
		                 : hook == HOOK_IS_FOREIGN ? add_table_filter(module)
		                                           : hook);
	return module_finish(module);
}
