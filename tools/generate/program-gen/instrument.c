/* A copy of the module for the oracle, which tells probe.c's module what it does. */
#include "generate/program-gen/program.h"

static void export_by_index(struct wasm_module *module, const char *stem, enum wasm_kind kind,
                            uint32_t index)
{
	char *name = format("%s%" PRIu32, stem, index);
	add_export(module, bytes_of(name), kind, index);
	free(name);
}

struct text instrument_subject(struct probe_map *map)
{
	struct wasm_module *module = module_read(subject.binary);
	if (!instrument(module, (struct probes){.reports = true}, map))
		return (struct text){0};
	/* It would run before the probes are in their table. */
	module->start = WASM_NONE;
	module->exports.count = 0;
	add_export(module, bytes_of("probes"), KIND_TABLE, map->table);
	if (subject.memory.data)
		add_export(module, bytes_of("memory"), KIND_MEMORY, 0);
	for (uint32_t i = 0; i < module->entities[KIND_GLOBAL].count; i++)
		if (wasm_entity(module, KIND_GLOBAL, i)->is_mutable)
			export_by_index(module, "g", KIND_GLOBAL, i);
	/* All of them, since ref.func may take only a function that is exported or in a segment. */
	for (uint32_t i = 0; i < module->entities[KIND_FUNCTION].count; i++)
		export_by_index(module, "f", KIND_FUNCTION, i);
	struct text binary = module_write(module);
	module_free(module);
	return binary;
}
