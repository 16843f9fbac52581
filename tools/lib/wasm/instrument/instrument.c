#include "lib/wasm/instrument/instrument.h"

#include "lib/wasm/instrument/probe.h"

static const struct probe *const kinds[] = {
    &fuel_probe,   &block_probe,  &open_result_probe, &hidden_page_probe, &depth_probe,
    &budget_probe, &growth_probe, &nan_probe,         &torn_store_probe,  &value_probe};
#define FOR_EACH_KIND(kind)                                                                        \
	for (const struct probe *const *kind = kinds; kind < kinds + COUNT(kinds); kind++)

static void add_instruction(struct instrumenter *instrumenter,
                            const struct typed_instruction *instruction)
{
	bool is_replaced = false;
	FOR_EACH_KIND (kind)
		if ((*kind)->before)
			(*kind)->before(instrumenter, instruction);
	FOR_EACH_KIND (kind)
		is_replaced =
		    is_replaced || ((*kind)->instead && (*kind)->instead(instrumenter, instruction));
	if (!is_replaced)
		text_add(&instrumenter->code, instruction->encoded.data, instruction->encoded.size);
	FOR_EACH_KIND (kind)
		if ((*kind)->after)
			(*kind)->after(instrumenter, instruction);
}

static bool instrument_function(struct instrumenter *instrumenter)
{
	struct wasm_module *module = instrumenter->module;
	struct typed_code code = type_function(module, instrumenter->function);
	bool is_well_typed = code.is_well_typed;
	if (is_well_typed) {
		instrumenter->first = code.at;
		instrumenter->last = code.at + code.count - 1;
		FOR_EACH_KIND (kind)
			if ((*kind)->on_entry)
				(*kind)->on_entry(instrumenter);
		for (size_t i = 0; i + 1 < code.count; i++)
			add_instruction(instrumenter, &code.at[i]);
		module->entities[KIND_FUNCTION].at[instrumenter->function].code =
		    module_keep_code(module, &instrumenter->code);
	}
	typed_code_free(&code);
	return is_well_typed;
}

bool instrument(struct wasm_module *module, struct probes probes, struct probe_map *map)
{
	struct probe_map unwanted;
	struct instrumenter instrumenter = {
	    .module = module, .probes = probes, .map = map ? map : &unwanted};
	uint32_t functions = module->entities[KIND_FUNCTION].count;
	*instrumenter.map = (struct probe_map){0};
	if (probes.fuel || probes.notes_open_results) {
		instrumenter.map->fuel = add_global(module, I64, (struct value){probes.fuel, 0});
		instrumenter.map->events = add_global(module, I64, (struct value){0, 0});
	}
	for (uint32_t i = 0; probes.hides_pages && i < module->entities[KIND_MEMORY].count; i++)
		APPEND(instrumenter.map->hidden_pages,
		       add_global(module, wasm_entity(module, KIND_MEMORY, i)->is_64 ? I64 : I32,
		                  (struct value){0, 0}));
	if (probes.most_depth)
		instrumenter.map->depth = global_named(&instrumenter, "depth", 0);
	/* They may hold places in the code. */
	module->customs.count = 0;

	bool is_typed = true;
	for (; is_typed && instrumenter.function < functions; instrumenter.function++)
		if (wasm_entity(module, KIND_FUNCTION, instrumenter.function)->import == WASM_NONE)
			is_typed = instrument_function(&instrumenter);
	map_free(&instrumenter.helpers);
	map_free(&instrumenter.globals);
	if (!map)
		probe_map_free(&unwanted);
	return is_typed;
}

void probe_map_free(struct probe_map *map)
{
	free(map->functions.at);
	free(map->marks.at);
	free(map->hidden_pages.at);
	free(map->traced.at);
}

struct text instrumented_binary(struct bytes binary, struct probes probes)
{
	struct wasm_module *module = module_read(binary);
	struct text out =
	    module && instrument(module, probes, NULL) ? module_write(module) : (struct text){0};
	module_free(module);
	return out;
}
