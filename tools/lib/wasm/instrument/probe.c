#include "lib/wasm/instrument/probe.h"

#include "lib/base/record.h"

static uint32_t *remember(struct instrumenter *instrumenter, struct map *indices, const char *name,
                          uint32_t index)
{
	uint32_t *kept = wasm_allocate(instrumenter->module, 1, sizeof *kept);
	*kept = index;
	map_set(indices, name, kept);
	return kept;
}

uint32_t global_named(struct instrumenter *instrumenter, const char *name, uint32_t initial_value)
{
	const uint32_t *index = map_get(&instrumenter->globals, name);
	return index
	           ? *index
	           : *remember(instrumenter, &instrumenter->globals, name,
	                       add_global(instrumenter->module, I32, (struct value){initial_value, 0}));
}

void put_event(const struct probe_map *map, struct text *code, uint64_t event)
{
	PUT(code, OP_GLOBAL_GET, map->events);
	PUT(code, OP_I64_CONST, event);
	PUT(code, OP_I64_OR);
	PUT(code, OP_GLOBAL_SET, map->events);
}

void call_helper(struct instrumenter *instrumenter, const char *name,
                 const struct typed_instruction *instruction, struct type_list params,
                 struct type_list results, helper_writer *write)
{
	struct wasm_module *module = instrumenter->module;
	struct text key = {0}, code = {0};
	text_put(&key, name);
	if (instruction)
		escape_into(&key, instruction->encoded);
	const uint32_t *helper = map_get(&instrumenter->helpers, key.data);
	if (!helper) {
		helper = remember(instrumenter, &instrumenter->helpers, key.data,
		                  add_function(module, params, results, NULL));
		write(instrumenter, *helper, instruction, &code);
		module->entities[KIND_FUNCTION].at[*helper].code = module_keep_code(module, &code);
	}
	PUT(&instrumenter->code, OP_CALL, *helper);
	free(key.data);
}
