#include "lib/wasm/wasm.h"

#define READ_VECTOR(vector, in)                                                                    \
	((vector).count = cursor_count(in), (vector).at = allocate((vector).count, sizeof *(vector).at))

enum {
	FORM_RECURSIVE = 0x4e,
	FORM_SUB_FINAL = 0x4f,
	FORM_SUB = 0x50,
	FORM_ARRAY = 0x5e,
	FORM_STRUCT = 0x5f,
	FORM_FUNCTION = 0x60,
};

static struct bytes since(const uint8_t *start, const struct cursor *in)
{
	return (struct bytes){start, (size_t)(in->at - start)};
}

static bool accept(struct cursor *in, uint8_t byte)
{
	return in->at != in->end && *in->at == byte && cursor_take(in, 1).size;
}

static enum value_type abstract_type(struct cursor *in, uint8_t code)
{
	if (code >= 0x7b && code <= 0x7f)
		return (enum value_type)(I32 + (0x7f - code));
	if (code == 0x70 || code == 0x73)
		return FUNCREF;
	if (code == 0x6f || code == 0x72)
		return EXTERNREF;
	if (code == 0x69 || code == 0x74)
		return EXNREF;
	bool packed = code == 0x77 || code == 0x78;
	if (!packed && code != 0x71 && (code < 0x6a || code > 0x6e))
		cursor_fail(in);
	return ANYREF;
}

static enum value_type read_type(const struct wasm_module *module, struct cursor *in)
{
	if (!accept(in, 0x63) && !accept(in, 0x64))
		return abstract_type(in, cursor_byte(in));
	int64_t heap = cursor_signed(in);
	if (heap < 0)
		return abstract_type(in, (uint8_t)(heap & 0x7f));
	bool is_known = heap < module->signatures.count;
	return is_known && module->signatures.at[heap].is_function ? FUNCREF : ANYREF;
}

static struct wasm_types read_types(const struct wasm_module *module, struct cursor *in)
{
	const uint8_t *start = in->at;
	struct wasm_types types;
	READ_VECTOR(types, in);
	for (uint32_t i = 0; i < types.count; i++)
		types.at[i] = read_type(module, in);
	types.encoded = since(start, in);
	return types;
}

static struct wasm_signature read_signature(const struct wasm_module *module, struct cursor *in)
{
	struct wasm_signature signature = {0};
	if (accept(in, FORM_SUB) || accept(in, FORM_SUB_FINAL))
		for (uint32_t supertypes = cursor_count(in); supertypes; supertypes--)
			cursor_unsigned(in);
	uint8_t form = cursor_byte(in);
	if (form == FORM_FUNCTION) {
		signature.is_function = true;
		signature.params = read_types(module, in);
		signature.results = read_types(module, in);
	} else if (form == FORM_ARRAY || form == FORM_STRUCT) {
		for (uint32_t fields = form == FORM_ARRAY ? 1 : cursor_count(in); fields; fields--) {
			read_type(module, in);
			cursor_byte(in);
		}
	} else {
		cursor_fail(in);
	}
	return signature;
}

static void read_signatures(struct wasm_module *module, struct cursor *in)
{
	/* No type takes less than two bytes. */
	module->signatures.at =
	    allocate((size_t)(in->end - in->at) / 2 + 1, sizeof *module->signatures.at);
	/* A type may name a later one, whose form only the second pass knows. */
	const struct cursor start = *in;
	for (int pass = 0; pass < 2; pass++) {
		*in = start;
		uint32_t count = 0;
		for (uint32_t groups = cursor_count(in); groups && !in->failed; groups--)
			for (uint32_t n = accept(in, FORM_RECURSIVE) ? cursor_count(in) : 1; n && !in->failed;
			     n--)
				module->signatures.at[count++] = read_signature(module, in);
		module->signatures.count = count;
	}
}

static struct bytes read_expression(struct cursor *in)
{
	const uint8_t *start = in->at;
	while (!in->failed && wasm_next_instruction(in).opcode != OP_END)
		continue;
	return since(start, in);
}

static void read_limits(struct wasm_entity *entity, struct cursor *in)
{
	enum { HAS_MAXIMUM = 1, SHARED = 2, WIDE = 4, HAS_PAGE_SIZE = 8 };
	uint32_t flags = cursor_index(in, 16);
	entity->minimum = cursor_unsigned(in);
	entity->maximum = flags & HAS_MAXIMUM ? cursor_unsigned(in) : UINT64_MAX;
	entity->is_shared = flags & SHARED;
	entity->is_64 = flags & WIDE;
	entity->has_byte_pages = flags & HAS_PAGE_SIZE && cursor_unsigned(in) == 0;
}

static uint32_t read_entity(struct wasm_module *module, struct cursor *in, enum wasm_kind kind,
                            uint32_t import)
{
	struct wasm_entity entity = {.import = import};
	const uint8_t *start = in->at;
	bool has_initial_value = kind == KIND_GLOBAL && import == WASM_NONE;
	if (kind == KIND_TABLE && accept(in, 0x40))
		has_initial_value = cursor_byte(in) == 0;
	if (kind == KIND_TAG)
		cursor_byte(in);

	if (kind == KIND_FUNCTION || kind == KIND_TAG)
		entity.signature = cursor_index(in, module->signatures.count);
	if (kind == KIND_TABLE || kind == KIND_GLOBAL)
		entity.type = read_type(module, in);
	if (kind == KIND_TABLE || kind == KIND_MEMORY)
		read_limits(&entity, in);
	if (kind == KIND_GLOBAL)
		entity.is_mutable = cursor_byte(in);
	entity.encoded_type = since(start, in);
	if (has_initial_value)
		entity.code = read_expression(in);

	module->entities[kind].at[module->entities[kind].count] = entity;
	return module->entities[kind].count++;
}

static const enum wasm_section defining_section[KINDS] = {
    SECTION_FUNCTION, SECTION_TABLE, SECTION_MEMORY, SECTION_GLOBAL, SECTION_TAG,
};

static void read_imports(struct wasm_module *module, struct cursor *in)
{
	READ_VECTOR(module->imports, in);
	for (enum wasm_kind kind = 0; kind < KINDS; kind++) {
		struct cursor defined = cursor_over(module->sections[defining_section[kind]]);
		size_t most = (size_t)module->imports.count + cursor_count(&defined);
		module->entities[kind].at = allocate(most, sizeof(struct wasm_entity));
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
	READ_VECTOR(module->exports, in);
	for (uint32_t i = 0; i < module->exports.count; i++) {
		struct wasm_export *export = &module->exports.at[i];
		export->name = cursor_sized(in);
		export->kind = cursor_index(in, KINDS);
		export->index = cursor_index(in, module->entities[export->kind].count);
	}
}

enum { SEGMENT_INACTIVE = 1, SEGMENT_NAMES_TARGET = 2, SEGMENT_OF_EXPRESSIONS = 4 };

static uint32_t read_placement(struct wasm_segment *segment, struct cursor *in, uint32_t targets)
{
	uint32_t flags = cursor_index(in, 8);
	segment->is_active = !(flags & SEGMENT_INACTIVE);
	if (segment->is_active) {
		segment->target = flags & SEGMENT_NAMES_TARGET ? cursor_index(in, WASM_NONE) : 0;
		if (segment->target >= targets)
			cursor_fail(in);
		segment->offset = read_expression(in);
	}
	return flags;
}

static uint32_t read_element(const struct wasm_module *module, struct cursor *in,
                             bool is_expression)
{
	uint32_t functions = module->entities[KIND_FUNCTION].count;
	if (!is_expression)
		return cursor_index(in, functions);
	struct cursor expression = cursor_over(read_expression(in));
	struct wasm_instruction first = wasm_next_instruction(&expression);
	bool names_function = first.opcode == OP_REF_FUNC && first.operand < functions;
	return names_function ? (uint32_t)first.operand : WASM_NONE;
}

static void read_elements(struct wasm_module *module, struct cursor *in)
{
	READ_VECTOR(module->elements, in);
	for (uint32_t i = 0; i < module->elements.count; i++) {
		struct wasm_segment *segment = &module->elements.at[i];
		uint32_t flags = read_placement(segment, in, module->entities[KIND_TABLE].count);
		bool has_type = flags & (SEGMENT_INACTIVE | SEGMENT_NAMES_TARGET);
		if (has_type && flags & SEGMENT_OF_EXPRESSIONS)
			read_type(module, in);
		else if (has_type)
			cursor_byte(in);
		READ_VECTOR(segment->functions, in);
		for (uint32_t k = 0; k < segment->functions.count; k++)
			segment->functions.at[k] = read_element(module, in, flags & SEGMENT_OF_EXPRESSIONS);
	}
}

static void read_data(struct wasm_module *module, struct cursor *in)
{
	READ_VECTOR(module->data, in);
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
		for (uint32_t runs = cursor_count(&body); runs; runs--) {
			uint64_t locals = cursor_unsigned(&body);
			bool fits = locals < UINT32_MAX - function->locals;
			function->locals = fits ? function->locals + (uint32_t)locals : UINT32_MAX;
			read_type(module, &body);
		}
		function->code = cursor_take(&body, (size_t)(body.end - body.at));
	}
}

static bool read_section(struct wasm_module *module, enum wasm_section section,
                         void (*read)(struct wasm_module *, struct cursor *))
{
	struct cursor in = cursor_over(module->sections[section]);
	read(module, &in);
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
	while (in.at != in.end) {
		uint32_t section = cursor_index(&in, SECTION_KINDS);
		module->sections[section] = cursor_sized(&in);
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
		struct cursor in = cursor_over(module->sections[defining_section[kind]]);
		for (uint32_t count = cursor_count(&in); count; count--)
			read_entity(module, &in, kind, WASM_NONE);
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

static bool same_types(struct wasm_types a, struct wasm_types b)
{
	return a.count == b.count && (!a.count || memcmp(a.at, b.at, a.count * sizeof *a.at) == 0);
}

bool wasm_same_signature(const struct wasm_signature *a, const struct wasm_signature *b)
{
	return same_types(a->params, b->params) && same_types(a->results, b->results);
}
