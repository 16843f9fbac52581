/* Globals, memories and tables. Each is added when code first needs it. */
#include "generate/hunt-gen/hunt.h"

uint32_t draw_global(struct draft *draft, wasm_type type)
{
	enum { MOST_GLOBALS = 4 };
	struct wasm_module *module = draft->program->module;
	uint32_t count = module->entities[KIND_GLOBAL].count;
	for (uint32_t i = count; i--;)
		if (wasm_entity(module, KIND_GLOBAL, i)->exact_type == type && (count >= MOST_GLOBALS || chance(60)))
			return i;
	return add_global(module, type, draw_constant(draft->function, type).bits);
}

static struct bytes offset_of(struct wasm_module *module, uint32_t offset)
{
	struct text code = {0};
	PUT(&code, OP_I32_CONST, offset);
	return module_keep_code(module, &code);
}

static uint32_t add_data(struct wasm_module *module, struct wasm_segment segment, size_t size)
{
	uint8_t *bytes = wasm_allocate(module, size, 1);
	for (size_t i = 0; i < size; i++)
		bytes[i] = (uint8_t)draw_below(256);
	segment.data = (struct bytes){bytes, size};
	return WASM_APPEND(module, module->data, segment);
}

uint32_t passive_data(struct draft *draft)
{
	struct wasm_module *module = draft->program->module;
	note_use(draft, "data");
	FOR_EACH (segment, module->data)
		if (!segment->is_active)
			return (uint32_t)(segment - module->data.at);
	return add_data(module, (struct wasm_segment){0}, WINDOW);
}

uint32_t draw_memory(struct draft *draft)
{
	struct wasm_module *module = draft->program->module;
	note_use(draft, "memory");
	if (module->entities[KIND_MEMORY].count)
		return 0;
	if (may_use("data")) {
		map_add(&policy.features, "data");
		add_data(module, (struct wasm_segment){true, .offset = offset_of(module, 0)}, WINDOW);
		add_data(module, (struct wasm_segment){true, .offset = offset_of(module, WASM_PAGE - END_WINDOW)}, END_WINDOW);
	}
	return add_entity(module, KIND_MEMORY, (struct wasm_entity){.minimum = 1, .maximum = 3});
}

uint32_t draw_table(struct draft *draft)
{
	struct wasm_module *module = draft->program->module;
	note_use(draft, "elem");
	if (module->entities[KIND_TABLE].count)
		return 0;
	struct wasm_segment segment = {true, .offset = offset_of(module, 0)};
	FOR_EACH (function, draft->program->referable)
		WASM_APPEND(module, segment.functions, (*function)->index);
	WASM_APPEND(module, module->elements, segment);
	return add_entity(module, KIND_TABLE,
	                  (struct wasm_entity){.exact_type = FUNCREF, .minimum = TABLE_SIZE, .maximum = 2 * TABLE_SIZE});
}

static void export_getter(struct program *program, const char *name, uint32_t function)
{
	add_export(program->module, bytes_of(name), KIND_FUNCTION, function);
}

void export_state(struct program *program, struct text *looks)
{
	struct wasm_module *module = program->module;
	for (uint32_t i = 0; i < module->entities[KIND_GLOBAL].count; i++) {
		struct filling *filling = WITH_TYPE(wasm_entity(module, KIND_GLOBAL, i)->exact_type);
		char name[20];
		snprintf(name, sizeof name, "g%" PRIu32, filling->target = i);
		export_getter(program, name, add_getter(program, NO_TYPE, filling, "global.get"));
		text_printf(looks, "(invoke \"%s\")\n", name);
	}
	if (module->entities[KIND_MEMORY].count) {
		export_getter(program, "peek", add_getter(program, I32, WITH_TYPE(I32), "local.get(0) i32.load"));
		for (uint32_t at = 0; at < WASM_PAGE; at = at + 4 == WINDOW ? WASM_PAGE - END_WINDOW : at + 4)
			text_printf(looks, "(invoke \"peek\" (i32.const %" PRIu32 "))\n", at);
	}
	if (has_instruction(module, OP_MEMORY_GROW)) {
		export_getter(program, "pages", add_getter(program, NO_TYPE, WITH_TYPE(I32), "memory.size"));
		text_put(looks, "(invoke \"pages\")\n");
	}
	if (effects_in(module) & MOVES_FUNCTIONS || has_instruction(module, OP_TABLE_COPY)) {
		export_getter(program, "slot", add_getter(program, I32, WITH_TYPE(I32), "local.get(0) table.get ref.is_null"));
		for (uint32_t slot = 0; slot <= TABLE_SIZE; slot++)
			text_printf(looks, "(invoke \"slot\" (i32.const %" PRIu32 "))\n", slot);
	}
}
