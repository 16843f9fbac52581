/* From the model to the binary format. */
#include "lib/wasm/host/module.h"

static void add_bytes(struct text *out, struct bytes bytes)
{
	text_add(out, bytes.data, bytes.size);
}

static void write_types(struct text *out, struct wasm_types types)
{
	encode_unsigned(out, types.count);
	for (uint32_t i = 0; i < types.count; i++)
		encode_type(out, types.exact[i]);
}

static void write_signature(struct text *out, const struct wasm_signature *type)
{
	if (type->is_open || type->supertype) {
		text_add_byte(out, type->is_open ? FORM_SUB : FORM_SUB_FINAL);
		encode_unsigned(out, type->supertype != 0);
	}
	if (type->supertype)
		encode_unsigned(out, index_of_type(type->supertype));
	text_add_byte(out, type->is_function ? FORM_FUNCTION
	                   : type->is_array  ? FORM_ARRAY
	                                     : FORM_STRUCT);
	if (type->is_function) {
		write_types(out, type->params);
		write_types(out, type->results);
	} else if (!type->is_array) {
		encode_unsigned(out, type->fields.count);
	}
	FOR_EACH (field, type->fields) {
		encode_type(out, field->type);
		text_add_byte(out, field->is_mutable);
	}
}

static uint32_t write_signatures(struct text *out, const struct wasm_module *module)
{
	uint32_t items = 0, groups = module->recursive_groups.count;
	for (uint32_t type = 0, group = 0; type < module->signatures.count || group < groups; items++) {
		uint32_t count = 1;
		if (group < groups && module->recursive_groups.at[group].first == type) {
			count = module->recursive_groups.at[group++].count;
			text_add_byte(out, FORM_RECURSIVE);
			encode_unsigned(out, count);
		}
		while (count--)
			write_signature(out, &module->signatures.at[type++]);
	}
	return items;
}

static void write_limits(struct text *out, const struct wasm_entity *entity)
{
	bool has_maximum = entity->maximum != UINT64_MAX || entity->has_greatest_maximum;
	text_add_byte(
	    out, (has_maximum ? LIMITS_MAXIMUM : 0) | (entity->is_shared ? LIMITS_SHARED : 0) |
	             (entity->is_64 ? LIMITS_64 : 0) | (entity->has_page_size ? LIMITS_PAGE_SIZE : 0));
	encode_unsigned(out, entity->minimum);
	if (has_maximum)
		encode_unsigned(out, entity->maximum);
	if (entity->has_page_size)
		encode_unsigned(out, entity->has_byte_pages ? 0 : __builtin_ctz(WASM_PAGE));
}

static void write_entity(struct text *out, enum wasm_kind kind, const struct wasm_entity *entity)
{
	if (kind == KIND_TABLE && entity->code.size)
		text_add(out, (uint8_t[]){FORM_TABLE_WITH_VALUE, 0}, 2);
	if (kind == KIND_TAG)
		text_add_byte(out, 0);
	if (kind == KIND_FUNCTION || kind == KIND_TAG)
		encode_unsigned(out, entity->signature);
	if (kind == KIND_TABLE || kind == KIND_GLOBAL)
		encode_type(out, entity->exact_type);
	if (kind == KIND_TABLE || kind == KIND_MEMORY)
		write_limits(out, entity);
	if (kind == KIND_GLOBAL)
		text_add_byte(out, entity->is_mutable);
	if (kind != KIND_FUNCTION)
		add_bytes(out, entity->code);
}

static uint32_t write_imports(struct text *out, const struct wasm_module *module)
{
	FOR_EACH (import, module->imports) {
		encode_sized(out, import->module);
		encode_sized(out, import->name);
		text_add_byte(out, (uint8_t)import->kind);
		write_entity(out, import->kind, wasm_entity(module, import->kind, import->index));
	}
	return module->imports.count;
}

static uint32_t write_entities(struct text *out, const struct wasm_module *module,
                               enum wasm_kind kind)
{
	uint32_t count = 0;
	FOR_EACH (entity, module->entities[kind])
		if (entity->import == WASM_NONE) {
			write_entity(out, kind, entity);
			count++;
		}
	return count;
}

static uint32_t write_exports(struct text *out, const struct wasm_module *module)
{
	FOR_EACH (export, module->exports) {
		encode_sized(out, export->name);
		text_add_byte(out, (uint8_t) export->kind);
		encode_unsigned(out, export->index);
	}
	return module->exports.count;
}

/* Gives the segment's flags. */
static uint8_t write_placement(struct text *out, const struct wasm_segment *segment)
{
	bool names_target = segment->is_active && (segment->names_target || segment->target ||
	                                           (segment->type && segment->type != FUNCREF));
	uint8_t flags = (segment->is_active ? 0 : SEGMENT_INACTIVE) |
	                (names_target || segment->is_declared ? SEGMENT_NAMES_TARGET : 0) |
	                (segment->type ? SEGMENT_OF_EXPRESSIONS : 0);
	text_add_byte(out, flags);
	if (names_target)
		encode_unsigned(out, segment->target);
	if (segment->is_active)
		add_bytes(out, segment->offset);
	return flags;
}

static uint32_t write_elements(struct text *out, const struct wasm_module *module)
{
	FOR_EACH (segment, module->elements) {
		bool has_type = write_placement(out, segment) & (SEGMENT_INACTIVE | SEGMENT_NAMES_TARGET);
		if (has_type && segment->type)
			encode_type(out, segment->type);
		else if (has_type)
			text_add_byte(out, KIND_FUNCTION);
		uint32_t count = segment->type ? segment->expressions.count : segment->functions.count;
		encode_unsigned(out, count);
		for (uint32_t i = 0; i < count; i++)
			if (segment->type)
				add_bytes(out, segment->expressions.at[i]);
			else
				encode_unsigned(out, segment->functions.at[i]);
	}
	return module->elements.count;
}

static uint32_t write_bodies(struct text *out, const struct wasm_module *module)
{
	struct text locals = {0};
	uint32_t count = 0;
	FOR_EACH (function, module->entities[KIND_FUNCTION]) {
		if (function->import != WASM_NONE)
			continue;
		text_clear(&locals);
		encode_unsigned(&locals, function->locals.count);
		FOR_EACH (run, function->locals) {
			encode_unsigned(&locals, run->count);
			encode_type(&locals, run->type);
		}
		encode_unsigned(out, locals.size + function->code.size);
		add_bytes(out, text_bytes(&locals));
		add_bytes(out, function->code);
		count++;
	}
	free(locals.data);
	return count;
}

static uint32_t write_data(struct text *out, const struct wasm_module *module)
{
	FOR_EACH (segment, module->data) {
		write_placement(out, segment);
		encode_sized(out, segment->data);
	}
	return module->data.count;
}

/* Only then is their count needed, which a compiler of WebAssembly 1.0 would refuse. */
static bool names_data_in_code(const struct wasm_module *module)
{
	FOR_EACH (function, module->entities[KIND_FUNCTION])
		FOR_EACH_INSTRUCTION (each, function->code)
			if (has_immediate(each.is.opcode, DATA_INDEX))
				return true;
	return false;
}

/* Writes the items of a section, and gives the number that goes before them. */
static uint32_t write_items(struct text *out, const struct wasm_module *module,
                            enum wasm_section section)
{
	for (enum wasm_kind kind = 0; kind < KINDS; kind++)
		if (wasm_section_of_kind[kind] == section)
			return write_entities(out, module, kind);
	switch (section) {
	case SECTION_TYPE:
		return write_signatures(out, module);
	case SECTION_IMPORT:
		return write_imports(out, module);
	case SECTION_EXPORT:
		return write_exports(out, module);
	case SECTION_START:
		return module->start;
	case SECTION_ELEMENT:
		return write_elements(out, module);
	case SECTION_CODE:
		return write_bodies(out, module);
	case SECTION_DATA:
		return write_data(out, module);
	default:
		return module->data.count;
	}
}

static void write_section(struct text *out, const struct wasm_module *module,
                          enum wasm_section section)
{
	struct text items = {0}, number = {0};
	uint32_t count = write_items(&items, module, section);
	bool was_read = module->sections_read >> section & 1;
	bool is_wanted =
	    section == SECTION_START
	        ? count != WASM_NONE
	        : was_read || (count && (section != SECTION_DATA_COUNT || names_data_in_code(module)));
	if (is_wanted) {
		encode_unsigned(&number, count);
		text_add_byte(out, (uint8_t)section);
		encode_unsigned(out, number.size + items.size);
		add_bytes(out, text_bytes(&number));
		add_bytes(out, text_bytes(&items));
	}
	free(items.data);
	free(number.data);
}

struct text module_write(const struct wasm_module *module)
{
	static const enum wasm_section order[] = {
	    SECTION_CUSTOM,  SECTION_TYPE,       SECTION_IMPORT, SECTION_FUNCTION, SECTION_TABLE,
	    SECTION_MEMORY,  SECTION_TAG,        SECTION_GLOBAL, SECTION_EXPORT,   SECTION_START,
	    SECTION_ELEMENT, SECTION_DATA_COUNT, SECTION_CODE,   SECTION_DATA};
	struct text out = {0};
	text_add(&out, "\0asm\1\0\0\0", 8);
	for (const enum wasm_section *section = order; section < order + COUNT(order); section++) {
		if (*section != SECTION_CUSTOM)
			write_section(&out, module, *section);
		FOR_EACH (custom, module->customs)
			if (custom->after == *section) {
				text_add_byte(&out, SECTION_CUSTOM);
				encode_sized(&out, custom->content);
			}
	}
	return out;
}
