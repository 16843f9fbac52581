/* From the binary format to the model. */
#include "lib/wasm/wasm.h"

#define READ_VECTOR(module, vector, in)                                                            \
	((vector).count = cursor_count(in),                                                            \
	 (vector).at = wasm_allocate(module, (vector).count, sizeof *(vector).at))

static struct wasm_types read_types(struct wasm_module *module, struct cursor *in)
{
	struct wasm_types types;
	READ_VECTOR(module, types, in);
	types.exact = wasm_allocate(module, types.count, sizeof *types.exact);
	for (uint32_t i = 0; i < types.count; i++)
		types.exact[i] = cursor_type(in);
	return types;
}

static void read_fields(struct wasm_module *module, struct cursor *in, struct wasm_signature *type)
{
	type->fields.count = type->is_array ? 1 : cursor_count(in);
	type->fields.at = wasm_allocate(module, type->fields.count, sizeof *type->fields.at);
	for (uint32_t i = 0; i < type->fields.count; i++) {
		type->fields.at[i].type = cursor_type(in);
		type->fields.at[i].is_mutable = cursor_byte(in);
	}
}

static struct wasm_signature read_signature(struct wasm_module *module, struct cursor *in)
{
	struct wasm_signature type = {.is_open = cursor_accept(in, FORM_SUB)};
	if (type.is_open || cursor_accept(in, FORM_SUB_FINAL))
		for (uint32_t supertypes = cursor_count(in); supertypes; supertypes--)
			type.supertype = reference_to((uint32_t)cursor_unsigned(in) % (NON_NULL / 2));
	uint8_t form = cursor_byte(in);
	type.is_function = form == FORM_FUNCTION;
	type.is_array = form == FORM_ARRAY;
	if (type.is_function) {
		type.params = read_types(module, in);
		type.results = read_types(module, in);
	} else if (type.is_array || form == FORM_STRUCT) {
		read_fields(module, in, &type);
	} else {
		cursor_fail(in);
	}
	return type;
}

static void find_top_types(const struct wasm_module *module, struct wasm_types types)
{
	for (uint32_t i = 0; i < types.count; i++)
		types.at[i] = wasm_top_type(module, types.exact[i]);
}

static void read_signatures(struct wasm_module *module, struct cursor *in)
{
	for (uint32_t groups = cursor_count(in); groups && !in->failed; groups--) {
		struct wasm_group group = {module->signatures.count, 1};
		if (cursor_accept(in, FORM_RECURSIVE)) {
			group.count = cursor_count(in);
			WASM_APPEND(module, module->recursive_groups, group);
		}
		while (group.count-- && !in->failed)
			WASM_APPEND(module, module->signatures, read_signature(module, in));
	}
	/* Only now, since a type may name a later one. */
	for (uint32_t i = 0; i < module->signatures.count; i++) {
		find_top_types(module, module->signatures.at[i].params);
		find_top_types(module, module->signatures.at[i].results);
	}
}

static struct bytes read_expression(struct cursor *in)
{
	const uint8_t *start = in->at;
	while (!in->failed && wasm_next_instruction(in).opcode != OP_END)
		continue;
	return cursor_since(in, start);
}

static void read_limits(struct wasm_entity *entity, struct cursor *in)
{
	uint32_t flags = cursor_index(in, 16);
	entity->minimum = cursor_unsigned(in);
	entity->maximum = flags & LIMITS_MAXIMUM ? cursor_unsigned(in) : UINT64_MAX;
	entity->has_greatest_maximum = flags & LIMITS_MAXIMUM && entity->maximum == UINT64_MAX;
	entity->is_shared = flags & LIMITS_SHARED;
	entity->is_64 = flags & LIMITS_64;
	entity->has_page_size = flags & LIMITS_PAGE_SIZE;
	entity->has_byte_pages = entity->has_page_size && cursor_unsigned(in) == 0;
}

static uint32_t read_entity(struct wasm_module *module, struct cursor *in, enum wasm_kind kind,
                            uint32_t import)
{
	struct wasm_entity entity = {.import = import};
	bool has_initial_value = kind == KIND_GLOBAL && import == WASM_NONE;
	if (kind == KIND_TABLE && cursor_accept(in, FORM_TABLE_WITH_VALUE))
		has_initial_value = cursor_byte(in) == 0;
	if (kind == KIND_TAG)
		cursor_byte(in);

	if (kind == KIND_FUNCTION || kind == KIND_TAG)
		entity.signature = cursor_index(in, module->signatures.count);
	if (kind == KIND_TABLE || kind == KIND_GLOBAL)
		entity.type = wasm_top_type(module, entity.exact_type = cursor_type(in));
	if (kind == KIND_TABLE || kind == KIND_MEMORY)
		read_limits(&entity, in);
	if (kind == KIND_GLOBAL)
		entity.is_mutable = cursor_byte(in);
	if (has_initial_value)
		entity.code = read_expression(in);

	module->entities[kind].at[module->entities[kind].count] = entity;
	return module->entities[kind].count++;
}

const enum wasm_section wasm_section_of_kind[KINDS] = {
    SECTION_FUNCTION, SECTION_TABLE, SECTION_MEMORY, SECTION_GLOBAL, SECTION_TAG,
};

static void read_imports(struct wasm_module *module, struct cursor *in)
{
	READ_VECTOR(module, module->imports, in);
	for (enum wasm_kind kind = 0; kind < KINDS; kind++) {
		struct cursor defined = cursor_over(module->sections[wasm_section_of_kind[kind]]);
		size_t most = (size_t)module->imports.count + cursor_count(&defined);
		module->entities[kind].at = wasm_allocate(module, most, sizeof(struct wasm_entity));
	}
	for (uint32_t i = 0; i < module->imports.count; i++) {
		struct wasm_import *import = &module->imports.at[i];
		import->module = cursor_sized(in);
		import->name = cursor_sized(in);
		import->kind = cursor_index(in, KINDS);
		import->index = read_entity(module, in, import->kind, i);
	}
}

static void read_exports(struct wasm_module *module, struct cursor *in)
{
	READ_VECTOR(module, module->exports, in);
	for (uint32_t i = 0; i < module->exports.count; i++) {
		struct wasm_export *export = &module->exports.at[i];
		export->name = cursor_sized(in);
		export->kind = cursor_index(in, KINDS);
		export->index = cursor_index(in, module->entities[export->kind].count);
	}
}

static uint32_t read_placement(struct wasm_segment *segment, struct cursor *in, uint32_t targets)
{
	uint32_t flags = cursor_index(in, 8);
	segment->is_active = !(flags & SEGMENT_INACTIVE);
	segment->is_declared = !segment->is_active && flags & SEGMENT_NAMES_TARGET;
	segment->names_target = segment->is_active && flags & SEGMENT_NAMES_TARGET;
	if (segment->is_active) {
		segment->target = segment->names_target ? cursor_index(in, WASM_NONE) : 0;
		if (segment->target >= targets)
			cursor_fail(in);
		segment->offset = read_expression(in);
	}
	return flags;
}

static uint32_t read_element(struct wasm_module *module, struct cursor *in,
                             struct wasm_segment *segment)
{
	uint32_t functions = module->entities[KIND_FUNCTION].count;
	if (!segment->type)
		return cursor_index(in, functions);
	struct bytes expression = read_expression(in);
	WASM_APPEND(module, segment->expressions, expression);
	struct cursor code = cursor_over(expression);
	struct wasm_instruction first = wasm_next_instruction(&code);
	bool names_function = first.opcode == OP_REF_FUNC && first.operand < functions;
	return names_function ? (uint32_t)first.operand : WASM_NONE;
}

static void read_elements(struct wasm_module *module, struct cursor *in)
{
	READ_VECTOR(module, module->elements, in);
	for (uint32_t i = 0; i < module->elements.count; i++) {
		struct wasm_segment *segment = &module->elements.at[i];
		uint32_t flags = read_placement(segment, in, module->entities[KIND_TABLE].count);
		bool has_type = flags & (SEGMENT_INACTIVE | SEGMENT_NAMES_TARGET);
		if (flags & SEGMENT_OF_EXPRESSIONS)
			segment->type = has_type ? cursor_type(in) : FUNCREF;
		else if (has_type)
			cursor_byte(in);
		READ_VECTOR(module, segment->functions, in);
		for (uint32_t k = 0; k < segment->functions.count; k++)
			segment->functions.at[k] = read_element(module, in, segment);
	}
}

static void read_data(struct wasm_module *module, struct cursor *in)
{
	READ_VECTOR(module, module->data, in);
	for (uint32_t i = 0; i < module->data.count; i++) {
		read_placement(&module->data.at[i], in, module->entities[KIND_MEMORY].count);
		module->data.at[i].data = cursor_sized(in);
	}
}

static void read_bodies(struct wasm_module *module, struct cursor *in)
{
	uint32_t bodies = cursor_count(in), functions = module->entities[KIND_FUNCTION].count;
	for (uint32_t i = functions - bodies; bodies <= functions && i < functions; i++) {
		struct cursor body = cursor_over(cursor_sized(in));
		struct wasm_entity *function = &module->entities[KIND_FUNCTION].at[i];
		READ_VECTOR(module, function->locals, &body);
		for (uint32_t run = 0; run < function->locals.count; run++) {
			function->locals.at[run].count = (uint32_t)cursor_unsigned(&body);
			function->locals.at[run].type = cursor_type(&body);
		}
		function->code = cursor_take(&body, (size_t)(body.end - body.at));
	}
}

static bool read_section(struct wasm_module *module, enum wasm_section section,
                         void (*read)(struct wasm_module *, struct cursor *))
{
	struct cursor in = cursor_over(module->sections[section]);
	read(module, &in);
	module->has_unread_bytes |= in.at != in.end;
	return !in.failed;
}

static bool find_sections(struct wasm_module *module, struct bytes binary)
{
	/* A section that is absent reads as an empty vector. */
	for (enum wasm_section section = 0; section < SECTION_KINDS; section++)
		module->sections[section] = (struct bytes){(const uint8_t *)"", section != SECTION_START};
	struct cursor in = cursor_over(binary);
	if (!bytes_equal(cursor_take(&in, 8), (struct bytes){(const uint8_t *)"\0asm\1\0\0", 8}))
		return false;
	for (enum wasm_section last = SECTION_CUSTOM; in.at != in.end;) {
		enum wasm_section section = cursor_index(&in, SECTION_KINDS);
		module->sections[section] = cursor_sized(&in);
		module->sections_read |= 1U << section;
		if (section == SECTION_CUSTOM)
			WASM_APPEND(module, module->customs,
			            (struct wasm_custom){module->sections[section], last});
		else
			last = section;
	}
	return !in.failed;
}

bool wasm_read(struct bytes binary, struct wasm_module *module)
{
	*module = (struct wasm_module){.start = WASM_NONE};
	if (!find_sections(module, binary) || !read_section(module, SECTION_TYPE, read_signatures) ||
	    !read_section(module, SECTION_IMPORT, read_imports))
		return false;

	for (enum wasm_kind kind = 0; kind < KINDS; kind++) {
		struct cursor in = cursor_over(module->sections[wasm_section_of_kind[kind]]);
		for (uint32_t count = cursor_count(&in); count; count--)
			read_entity(module, &in, kind, WASM_NONE);
		module->has_unread_bytes |= in.at != in.end;
		if (in.failed)
			return false;
	}
	struct cursor start = cursor_over(module->sections[SECTION_START]);
	if (start.at != start.end)
		module->start = cursor_index(&start, module->entities[KIND_FUNCTION].count);

	return !start.failed && read_section(module, SECTION_EXPORT, read_exports) &&
	       read_section(module, SECTION_ELEMENT, read_elements) &&
	       read_section(module, SECTION_DATA, read_data) &&
	       read_section(module, SECTION_CODE, read_bodies);
}
