/* Edits of a script's actions, and of the parts of a module. */
#include "findings/wast-reduce/edit.h"

static bool drop_actions_among(struct excerpt *script, size_t first, size_t size)
{
	size_t count = script->count;
	while (size--)
		if (!offers_module(script->at[first + size].action))
			excerpt_remove(script, first + size);
	return script->count < count;
}

bool drop_all_actions(struct draft *draft, struct edit edit)
{
	return !edit.place && drop_actions_among(&draft->script, 0, draft->script.count - 1);
}

bool drop_actions(struct draft *draft, struct edit edit)
{
	return drop_actions_among(&draft->script, edit.place,
	                          size_of_run(edit.variant, edit.place, draft->script.count - 1));
}

/* One that no action is for. Its importers lose it, which the oracle will object to if they need
 * it. */
bool drop_module(struct draft *draft, struct edit edit)
{
	struct excerpt *script = &draft->script;
	if (edit.place + 1 >= script->count || !offers_module(script->at[edit.place].action))
		return false;
	FOR_EACH (entry, *script)
		if (entry->instance == script->at[edit.place].number && entry != &script->at[edit.place])
			return false;
	close_module(draft);
	excerpt_remove(script, edit.place);
	return true;
}

/* The start function counts as the last. */
bool drop_exports(struct draft *draft, struct edit edit)
{
	struct wasm_module *module = draft->module;
	uint32_t count = module->exports.count;
	uint32_t size = edit.within == SPACES ? size_of_run(edit.variant, edit.place,
	                                                    count + (module->start != WASM_NONE))
	                                      : 0;
	KEEP_ITEMS(module->exports, i - edit.place >= size);
	module->start = size && edit.place + size > count ? WASM_NONE : module->start;
	return size;
}

/* Those of a run that nothing else needs. */
bool drop_parts(struct draft *draft, struct edit edit)
{
	struct wasm_module *module = draft->module;
	uint32_t size = edit.within < SPACES
	                    ? size_of_run(edit.variant, edit.place, count_parts(module, edit.within))
	                    : 0;
	if (!size)
		return false;
	struct parts kept = parts_of(module, true);
	bool *run = memset(kept.has[edit.within] + edit.place, false, size);
	add_named_parts(module, kept);
	if (!memchr(run, false, size))
		return false;
	keep_parts(module, kept);
	return true;
}

static struct bytes code_for_zeros(struct wasm_module *module, struct type_list types)
{
	struct text code = {0};
	FOR_EACH (type, types)
		encode_instruction(&code, *type & NON_NULL ? INSTRUCTION(OP_UNREACHABLE)
		                                           : constant_of(*type, (struct value){0}));
	return module_keep_code(module, &code);
}

bool empty_functions(struct draft *draft, struct edit edit)
{
	struct wasm_module *module = draft->module;
	uint32_t size = edit.within == KIND_FUNCTION
	                    ? size_of_run(edit.variant, edit.place, count_parts(module, KIND_FUNCTION))
	                    : 0;
	bool has_changed = false;
	for (uint32_t i = edit.place; i < edit.place + size; i++) {
		struct wasm_entity *function = &module->entities[KIND_FUNCTION].at[i];
		if (function->import != WASM_NONE)
			continue;
		struct bytes empty =
		    code_for_zeros(module, exact_types(wasm_signature_of(module, i)->results));
		has_changed |= function->locals.count || !bytes_equal(function->code, empty);
		function->code = empty;
		function->locals.count = 0;
	}
	return has_changed;
}

/* The module gets an empty one of its own. Only the last import of a kind keeps its index so. */
bool define_import(struct draft *draft, struct edit edit)
{
	struct wasm_module *module = draft->module;
	if (edit.within >= KINDS)
		return false;
	struct wasm_entity *entity = &module->entities[edit.within].at[edit.place];
	uint32_t import = entity->import;
	if (import == WASM_NONE ||
	    (edit.place + 1 < count_parts(module, edit.within) && entity[1].import != WASM_NONE))
		return false;
	KEEP_ITEMS(module->imports, i != import);
	entity->import = WASM_NONE;
	for (uint32_t i = 0; i < module->imports.count; i++)
		module->entities[module->imports.at[i].kind].at[module->imports.at[i].index].import = i;
	if (edit.within == KIND_FUNCTION)
		entity->code =
		    code_for_zeros(module, exact_types(wasm_signature_of(module, edit.place)->results));
	else if (edit.within == KIND_GLOBAL)
		entity->code = code_for_zeros(module, TYPES(entity->exact_type));
	return true;
}

static bool simplify_type(struct wasm_module *module, uint32_t index, uint32_t variant)
{
	struct wasm_signature *type = &module->signatures.at[index], old = *type;
	uint32_t groups = module->recursive_groups.count;
	if (variant == 0)
		KEEP_ITEMS(module->recursive_groups, module->recursive_groups.at[i].first != index);
	else if (variant == 1)
		type->supertype = 0;
	else
		type->is_open = false;
	module->canonical_types.count = 0;
	return module->recursive_groups.count < groups || type->supertype != old.supertype ||
	       type->is_open != old.is_open;
}

/* It keeps the first half, all but the last, or all but the first. */
static bool shorten_elements(struct wasm_segment *segment, uint32_t variant)
{
	uint32_t count = segment->functions.count, first = variant == 2,
	         end = variant == 0   ? count / 2
	               : variant == 1 ? count - 1
	                              : count;
	KEEP_ITEMS(segment->functions, i >= first && i < end);
	KEEP_ITEMS(segment->expressions, i >= first && i < end);
	return count;
}

bool simplify_part(struct draft *draft, struct edit edit)
{
	struct wasm_module *module = draft->module;
	if (edit.within == SPACE_TYPE)
		return simplify_type(module, edit.place, edit.variant);
	if (edit.within == SPACE_ELEMENT)
		return shorten_elements(&module->elements.at[edit.place], edit.variant);
	if (edit.within != KIND_MEMORY && edit.within != KIND_TABLE)
		return false;
	struct wasm_entity *storage = &module->entities[edit.within].at[edit.place];
	storage->is_shared &= edit.variant == 2;
	storage->maximum = edit.variant == 0 ? UINT64_MAX : storage->maximum;
	storage->code.size = edit.variant == 2 ? 0 : storage->code.size;
	return true;
}

struct field_place {
	uint32_t type, field;
};

static void renumber_field(struct wasm_instruction *instruction, void *context)
{
	const struct field_place *dropped = context;
	instruction->second -= has_immediate(instruction->opcode, FIELD_INDEX) &&
	                       instruction->operand == dropped->type &&
	                       instruction->second > dropped->field;
}

static void drop_field(struct draft *draft, uint32_t type, uint32_t field)
{
	struct wasm_module *module = draft->module;
	cut_operands(draft, INSTRUCTION(OP_STRUCT_NEW, type), field);
	FOR_EACH (function, module->entities[KIND_FUNCTION])
		function->code = module_change_code(module, function->code, renumber_field,
		                                    &(struct field_place){type, field});
	KEEP_ITEMS(module->signatures.at[type].fields, i != field);
}

/* The variant counts a struct's fields, or the values of a signature that no function's body has.
 */
bool drop_member(struct draft *draft, struct edit edit)
{
	struct wasm_module *module = draft->module;
	if (edit.within != SPACE_TYPE)
		return false;
	FOR_EACH (function, module->entities[KIND_FUNCTION])
		if (function->signature == edit.place && function->import == WASM_NONE)
			return false;
	struct wasm_signature *type = &module->signatures.at[edit.place];
	struct wasm_types *values = edit.variant < type->params.count ? &type->params : &type->results;
	uint32_t index = edit.variant - (values == &type->params ? 0 : type->params.count);
	if (!type->is_array && edit.variant < type->fields.count) {
		drop_field(draft, edit.place, edit.variant);
	} else if (index < values->count) {
		for (uint32_t tag = 0; tag < module->entities[KIND_TAG].count; tag++)
			if (wasm_entity(module, KIND_TAG, tag)->signature == edit.place)
				cut_operands(draft, INSTRUCTION(OP_THROW, tag), index);
		*values = module_keep_types(module, without_type(module, exact_types(*values), index));
	} else {
		return false;
	}
	module->canonical_types.count = 0;
	return true;
}
