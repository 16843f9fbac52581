/* Globals, memories, tables, tags and segments. Each is added when code first needs it. */
#include "generate/hunt-gen/hunt.h"

enum { MOST_GLOBALS = 4, MOST_OF_A_KIND = 3, SEGMENT_SIZE = 2 * ARRAY_SIZE };

/* Takes what has been put since `start` out of the draft. */
static struct bytes cut_code(struct draft *draft, size_t start)
{
	struct text code = {0};
	for (size_t i = start; i < draft->code.count; i++)
		encode_instruction(&code, draft->code.at[i]);
	draft->code.count = start;
	return module_keep_code(draft->program->module, &code);
}

/* Elsewhere than in a global, older engines read no global, and none may read a later one. */
static void put_initial_value(struct draft *draft, wasm_type type, bool is_for_global)
{
	struct wasm_module *module = draft->program->module;
	if (HAS(EXTENDED_CONST) && type <= I64 && chance(40)) {
		put_initial_value(draft, type, is_for_global);
		put_initial_value(draft, type, is_for_global);
		put_text(draft, WITH_TYPE(type), "T.add|sub|mul");
		return;
	}
	FOR_EACH (global, module->entities[KIND_GLOBAL])
		if (!global->is_mutable && is_subtype(module, global->exact_type, type) &&
		    (global->import != WASM_NONE ? is_for_global || HAS(FUNCTION_REFERENCES)
		                                 : is_for_global && HAS(GC)) &&
		    chance(40)) {
			PUT_OP(draft, OP_GLOBAL_GET, (uint64_t)(global - module->entities[KIND_GLOBAL].at));
			return;
		}
	put_new(draft, type);
}

static struct bytes initial_value(struct draft *draft, wasm_type type, bool is_for_global)
{
	size_t start = draft->code.count;
	put_initial_value(draft, type, is_for_global);
	return cut_code(draft, start);
}

uint32_t draw_global(struct draft *draft, wasm_type type, bool is_mutable)
{
	struct wasm_module *module = draft->program->module;
	uint32_t count = module->entities[KIND_GLOBAL].count;
	for (uint32_t i = count; i--;) {
		const struct wasm_entity *global = wasm_entity(module, KIND_GLOBAL, i);
		if (global->exact_type == type && global->is_mutable == is_mutable &&
		    (count >= MOST_GLOBALS || chance(60)))
			return i;
	}
	return add_entity(module, KIND_GLOBAL,
	                  (struct wasm_entity){.exact_type = type,
	                                       .is_mutable = is_mutable,
	                                       .code = initial_value(draft, type, true)});
}

wasm_type address_type(const struct draft *draft, enum wasm_kind kind, uint32_t index)
{
	return wasm_entity(draft->program->module, kind, index)->is_64 ? I64 : I32;
}

static struct wasm_segment placed(struct draft *draft, enum wasm_kind kind, uint32_t target,
                                  uint32_t offset)
{
	size_t start = draft->code.count;
	wasm_type type = address_type(draft, kind, target);
	uint64_t excess = HAS(EXTENDED_CONST) ? draw_edge(type).bits.low : 0;
	put_number(draft, type, offset + excess);
	if (excess) {
		put_number(draft, type, excess);
		PUT_OP(draft, type == I32 ? OP_I32_SUB : OP_I64_SUB);
	}
	return (struct wasm_segment){true, .target = target, .offset = cut_code(draft, start)};
}

static uint32_t add_data(struct wasm_module *module, struct wasm_segment segment, size_t size)
{
	uint8_t *bytes = wasm_allocate(module, size, 1);
	for (size_t i = 0; i < size; i++)
		bytes[i] = (uint8_t)draw_below(256);
	segment.data = (struct bytes){bytes, size};
	return WASM_APPEND(module, module->data, segment);
}

static uint32_t add_elements(struct draft *draft, struct wasm_segment segment, wasm_type type,
                             uint32_t count)
{
	struct wasm_module *module = draft->program->module;
	for (segment.type = type; count--;) {
		struct bytes element = initial_value(draft, type, false);
		WASM_APPEND(module, segment.expressions, element);
	}
	return WASM_APPEND(module, module->elements, segment);
}

static void list_referable(struct program *program, struct wasm_segment segment)
{
	FOR_EACH (function, program->referable)
		WASM_APPEND(program->module, segment.functions, (*function)->index);
	WASM_APPEND(program->module, program->module->elements, segment);
}

void declare_referable(struct program *program)
{
	if (program->referable.count &&
	    (policy.has_references || has_instruction(program->module, OP_REF_FUNC)))
		list_referable(program, (struct wasm_segment){.is_declared = true});
}

uint32_t passive_data(struct draft *draft)
{
	struct wasm_module *module = draft->program->module;
	note_use(draft, "data");
	FOR_EACH (segment, module->data)
		if (!segment->is_active)
			return (uint32_t)(segment - module->data.at);
	return add_data(module, (struct wasm_segment){0},
	                HAS(GC) ? SEGMENT_SIZE * sizeof(struct value) : WINDOW);
}

uint32_t passive_elements(struct draft *draft, wasm_type type)
{
	struct wasm_module *module = draft->program->module;
	FOR_EACH (segment, module->elements)
		if (!segment->is_active && segment->type == type)
			return (uint32_t)(segment - module->elements.at);
	return add_elements(draft, (struct wasm_segment){0}, type, SEGMENT_SIZE);
}

static bool draws_wide_memory(const struct wasm_module *module)
{
	if (!module->entities[KIND_MEMORY].count)
		return policy.is_for_wabt || chance(75);
	return wasm_entity(module, KIND_MEMORY, 0)->is_64 !=
	       (!policy.is_for_wabt && draw_feature("memories-of-both-widths", 35));
}

uint32_t draw_memory(struct draft *draft)
{
	struct wasm_module *module = draft->program->module;
	uint32_t count = module->entities[KIND_MEMORY].count;
	note_use(draft, "memory");
	if (count && !(HAS(MULTI_MEMORY) && count < MOST_OF_A_KIND && chance(50)))
		return draw_below(count);
	add_entity(module, KIND_MEMORY,
	           (struct wasm_entity){.is_64 = HAS(MEMORY64) && draws_wide_memory(module),
	                                .is_shared = policy.shares_memory,
	                                .minimum = 1,
	                                .maximum = chance(20) ? 1 : 3});
	if (may_use("data")) {
		map_add(&policy.features, "data");
		add_data(module, placed(draft, KIND_MEMORY, count, 0), WINDOW);
		add_data(module, placed(draft, KIND_MEMORY, count, WASM_PAGE - END_WINDOW), END_WINDOW);
	}
	return count;
}

uint32_t draw_table(struct draft *draft, wasm_type type)
{
	struct wasm_module *module = draft->program->module;
	uint32_t count = module->entities[KIND_TABLE].count;
	note_use(draft, "elem");
	for (uint32_t i = count; i--;)
		if (wasm_entity(module, KIND_TABLE, i)->exact_type == type &&
		    (!policy.has_references || count >= MOST_OF_A_KIND || chance(70)))
			return i;
	bool has_value =
	    type & NON_NULL || (HAS(FUNCTION_REFERENCES) && draw_feature("table-with-value", 30));
	add_entity(module, KIND_TABLE,
	           (struct wasm_entity){.exact_type = type,
	                                .is_64 = HAS(TABLE64) && chance(75),
	                                .minimum = TABLE_SIZE,
	                                .maximum = chance(20) ? TABLE_SIZE : 2 * TABLE_SIZE,
	                                .code = has_value ? initial_value(draft, type, false)
	                                                  : (struct bytes){0}});
	if (type == FUNCREF)
		list_referable(draft->program, placed(draft, KIND_TABLE, count, 0));
	else
		add_elements(draft, placed(draft, KIND_TABLE, count, 1), type, TABLE_SIZE - 2);
	return count;
}

uint32_t draw_tag(struct draft *draft, struct type_list values)
{
	struct wasm_module *module = draft->program->module;
	uint32_t signature = add_signature(module, values, NO_TYPES);
	for (uint32_t i = module->entities[KIND_TAG].count; i--;)
		if (wasm_entity(module, KIND_TAG, i)->signature == signature && chance(80))
			return i;
	return add_entity(module, KIND_TAG, (struct wasm_entity){.signature = signature});
}
