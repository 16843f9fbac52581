/*
 * On Thumb-2 the embedder fills globals (r9), memory (r11, with its size in r10) and tables. Tables
 * are read at r11 too, so a call can be given the memory or the tables, but never both.
 */
#include "object.h"

const uint8_t base_registers[MOST_BASES] = {9, 10, 11}, base_register_count = 3;

struct backend {
	const uint8_t *effects; /* by function */
	uint32_t *tables;       /* back to back; NULL if they are shared with another module */
};

/* It stands in a table for a function without code. Which one was called, nothing tells. */
static void skipped_function(void)
{
	finish(OUTCOME_DECLINED, "it calls a function through a table, and that function was skipped");
}

static uint32_t address_of_function(const struct instance *instance, uint32_t function)
{
	extern const uint32_t import_stubs[], import_stub_count;
	if (function == WASM_NONE)
		return 0;
	if (wasm_entity(&instance->module, KIND_FUNCTION, function)->import != WASM_NONE &&
	    function < import_stub_count)
		return import_stubs[function];
	const struct symbol *code = find_symbol(instance, "func_", function);
	return code && code->size ? code->address : (uintptr_t)skipped_function;
}

static uint32_t slots_before(const struct wasm_module *module, uint32_t table)
{
	uint64_t slots = 0;
	while (table--)
		slots += wasm_entity(module, KIND_TABLE, table)->minimum;
	return slots >> 28 ? 1u << 28 : (uint32_t)slots;
}

static uint32_t *create_tables(const struct instance *instance)
{
	const struct wasm_module *module = &instance->module;
	uint32_t slots = slots_before(module, module->entities[KIND_TABLE].count);
	uint32_t *tables = allocate(slots, 2 * sizeof *tables);
	for (uint32_t i = 0; i < module->elements.count; i++) {
		const struct wasm_segment *segment = &module->elements.at[i];
		if (!segment->is_active)
			continue;
		uint64_t offset = evaluate(instance, segment->offset);
		if (offset + segment->functions.count >
		    wasm_entity(module, KIND_TABLE, segment->target)->minimum)
			finish(OUTCOME_SKIPPED, "checking the bounds of segments is left to the embedder");
		for (uint32_t k = 0; k < segment->functions.count; k++)
			tables[slots_before(module, segment->target) + offset + k] =
			    address_of_function(instance, segment->functions.at[k]);
	}
	const struct symbol *types = find_symbol(instance, ".synth.table_type_ids", WASM_NONE);
	if (types && types->size <= slots * sizeof *tables)
		memcpy(tables + slots, (const void *)types->address, types->size);
	return tables;
}

/* Code from another module would run with this one's registers. */
static bool gives_up_shared_tables(struct instance *instance)
{
	const struct wasm_module *module = &instance->module;
	for (uint32_t i = 0; i < module->elements.count; i++) {
		uint32_t table = module->elements.at[i].target;
		struct instance *owner =
		    module->elements.at[i].is_active ? find_owner(instance, KIND_TABLE, &table) : instance;
		if (owner != instance && owner != &spectest)
			((struct backend *)state_of(owner)->backend)->tables = NULL;
	}
	return module->entities[KIND_TABLE].count &&
	       wasm_entity(module, KIND_TABLE, 0)->import != WASM_NONE;
}

void backend_instantiate(struct instance *instance)
{
	struct backend *backend = state_of(instance)->backend = allocate(1, sizeof *backend);
	backend->effects = wasm_effects(&instance->module);
	if (!gives_up_shared_tables(instance))
		backend->tables = create_tables(instance);
	/* The object holds the data of every memory but the first. */
	for (uint32_t i = 0; i < instance->module.data.count; i++) {
		const struct wasm_segment *segment = &instance->module.data.at[i];
		if (segment->is_active && segment->target == 0)
			copy_into_memory(instance, evaluate(instance, segment->offset), segment->data);
	}
}

struct bases backend_bases(struct instance *instance, uint32_t function)
{
	const struct state *state = state_of(instance);
	const struct backend *backend = state->backend;
	uint8_t effects = backend->effects[function];
	if (effects & CALLS_INDIRECTLY && effects & USES_MEMORY)
		finish(OUTCOME_UNSUPPORTED, "it may use both a table and memory, and expects both at r11");
	if (effects & CALLS_INDIRECTLY && !backend->tables)
		finish(OUTCOME_UNSUPPORTED, "it calls through a table that another module shares");
	const void *base = effects & CALLS_INDIRECTLY ? (const void *)backend->tables
	                   : state->memory            ? state->memory->data
	                                              : NULL;
	return (struct bases){.values = {(uintptr_t)state->globals,
	                                 state->memory ? (uintptr_t)state->memory->size : 0,
	                                 (uintptr_t)base}};
}

const void *backend_global(struct instance *instance, uint32_t global)
{
	const struct wasm_entity *entity = wasm_entity(&instance->module, KIND_GLOBAL, global);
	const uint8_t *place = state_of(instance)->globals + state_of(instance)->global_offsets[global];
	uint64_t initial = evaluate(instance, entity->code);
	if (memcmp(place, &initial, width_of(entity->type)) == 0)
		finish(OUTCOME_SKIPPED, "giving globals their first values is left to the embedder");
	return place;
}

const char *embed_trap_of(const struct fault *fault)
{
	return is_thumb_trap(fault) ? "" : NULL;
}
