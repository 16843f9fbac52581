/*
 * On Thumb-2 the embedder fills globals (r9), memory (r11, with its size in r10) and tables. Tables
 * are read at r11 too, so a function can be given the memory or the tables, but never both.
 */
#include "object.h"

const uint8_t base_registers[MOST_BASES] = {9, 10, 11}, base_register_count = 3;

struct backend {
	const uint8_t *effects; /* of each function, with those that it calls directly */
	uint32_t *tables;       /* back to back; NULL if they are shared with another module */
	bool may_have_changed;  /* code has run that can write this instance's globals */
};

static struct backend *backend_of(const struct instance *instance)
{
	return state_of(instance)->backend;
}

static const uint8_t *direct_effects(struct wasm_module module)
{
	module.elements.count = module.exports.count = 0;
	return wasm_effects(&module);
}

/* These stand in a table for a function. Which one was called, nothing tells. */
static void skipped_function(void)
{
	finish(OUTCOME_DECLINED, "it calls a function through a table, and that function was skipped");
}

static void function_without_stub(void)
{
	finish(OUTCOME_UNSUPPORTED, "it calls through a table, and the adapter has too few stubs");
}

/* A function that needs other bases than its caller's is reached through a stub. */
static uint32_t table_entry(const struct instance *instance, uint32_t function)
{
	extern const uint32_t import_stubs[], import_stub_count;
	if (function >= instance->module.entities[KIND_FUNCTION].count)
		return 0;
	if (wasm_entity(&instance->module, KIND_FUNCTION, function)->import == WASM_NONE) {
		const struct symbol *code = code_of(instance, function);
		if (!code)
			return (uintptr_t)skipped_function;
		if (!(backend_of(instance)->effects[function] & USES_MEMORY))
			return code->address;
	}
	return function < import_stub_count ? import_stubs[function] : (uintptr_t)function_without_stub;
}

static uint32_t slots_before(const struct wasm_module *module, uint32_t table)
{
	enum { TOO_MANY = 1 << 28 };
	uint64_t slots = 0;
	while (table-- && slots < TOO_MANY) {
		uint64_t size = wasm_entity(module, KIND_TABLE, table)->minimum;
		slots += size < TOO_MANY ? size : TOO_MANY;
	}
	return (uint32_t)slots;
}

static void fill_table(const struct instance *instance, uint32_t index, uint32_t *slots)
{
	const struct wasm_module *module = &instance->module;
	const struct wasm_entity *table = wasm_entity(module, KIND_TABLE, index);
	uint32_t filler = table_entry(instance, (uint32_t)evaluate(instance, table->code) - 1);
	for (uint32_t i = 0; filler && i < table->minimum; i++)
		slots[i] = filler;
	for (uint32_t i = 0; i < module->elements.count; i++) {
		const struct wasm_segment *segment = &module->elements.at[i];
		if (!segment->is_active || segment->target != index)
			continue;
		uint32_t *first = slots + evaluate(instance, segment->offset);
		for (uint32_t k = 0; k < segment->functions.count; k++)
			first[k] = table_entry(instance, segment->functions.at[k]);
	}
}

static uint32_t *create_tables(const struct instance *instance)
{
	const struct wasm_module *module = &instance->module;
	uint32_t count = module->entities[KIND_TABLE].count, slots = slots_before(module, count);
	uint32_t *tables = allocate(slots, 2 * sizeof *tables);
	for (uint32_t i = 0; i < count; i++)
		fill_table(instance, i, tables + slots_before(module, i));
	const struct symbol *types = find_symbol(instance, ".synth.table_type_ids", WASM_NONE);
	if (types && types->size <= slots * sizeof *tables)
		memcpy(tables + slots, (const void *)types->address, types->size);
	return tables;
}

/* synth checks types against the module's own segments, which another module's would belie. */
static bool gives_up_shared_tables(struct instance *instance)
{
	const struct wasm_module *module = &instance->module;
	for (uint32_t i = 0; i < module->elements.count; i++) {
		uint32_t table = module->elements.at[i].target;
		struct instance *owner =
		    module->elements.at[i].is_active ? find_owner(instance, KIND_TABLE, &table) : instance;
		if (owner != instance && owner != &spectest)
			backend_of(owner)->tables = NULL;
	}
	return module->entities[KIND_TABLE].count &&
	       wasm_entity(module, KIND_TABLE, 0)->import != WASM_NONE;
}

/* Each import has a slot of its own, and a write to one would not reach the other. */
static void refuse_aliased_globals(struct instance *instance)
{
	const struct wasm_entity *globals = instance->module.entities[KIND_GLOBAL].at;
	uint32_t count = instance->module.entities[KIND_GLOBAL].count;
	for (uint32_t i = 0; i < count && globals[i].import != WASM_NONE; i++)
		for (uint32_t k = 0; k < i && globals[i].is_mutable; k++) {
			uint32_t one = i, other = k;
			const struct instance *owner = find_owner(instance, KIND_GLOBAL, &one);
			if (find_owner(instance, KIND_GLOBAL, &other) == owner && one == other)
				finish(OUTCOME_UNSUPPORTED, "it imports one mutable global twice");
		}
}

void backend_instantiate(struct instance *instance)
{
	refuse_aliased_globals(instance);
	struct backend *backend = state_of(instance)->backend = allocate(1, sizeof *backend);
	backend->effects = direct_effects(instance->module);
	if (!gives_up_shared_tables(instance))
		backend->tables = create_tables(instance);
	/* The object holds the data of every memory but the first. */
	for (uint32_t i = 0; i < instance->module.data.count; i++) {
		const struct wasm_segment *segment = &instance->module.data.at[i];
		if (segment->is_active && segment->target == 0)
			copy_into_memory(instance, evaluate(instance, segment->offset), segment->data);
	}
}

static void note_writable_globals(struct instance *instance)
{
	for (uint32_t i = 0; i < instance->module.entities[KIND_GLOBAL].count; i++) {
		uint32_t global = i;
		if (wasm_entity(&instance->module, KIND_GLOBAL, i)->is_mutable)
			backend_of(find_owner(instance, KIND_GLOBAL, &global))->may_have_changed = true;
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
	if (effects & (WRITES_STATE | CALLS_INDIRECTLY))
		note_writable_globals(instance);
	uintptr_t size = state->memory ? (uintptr_t)state->memory->size : NO_BASE;
	uintptr_t base =
	    effects & CALLS_INDIRECTLY ? (uintptr_t)backend->tables : memory_base(instance);
	return (struct bases){.values = {(uintptr_t)state->globals, size, base}};
}

const void *backend_global(struct instance *instance, uint32_t global)
{
	if (!wasm_entity(&instance->module, KIND_GLOBAL, global)->is_mutable ||
	    !backend_of(instance)->may_have_changed)
		finish(OUTCOME_SKIPPED, "giving globals their first values is left to the embedder");
	return state_of(instance)->globals + state_of(instance)->global_offsets[global];
}

const char *embed_trap_of(const struct fault *fault)
{
	return is_thumb_trap(fault) ? "" : NULL;
}
