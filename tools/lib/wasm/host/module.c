#include "lib/wasm/host/module.h"

struct wasm_module *module_new(void)
{
	struct wasm_module *module = allocate(1, sizeof *module);
	module->start = WASM_NONE;
	return module;
}

struct wasm_module *module_read(struct bytes binary)
{
	struct wasm_module owner = {0}, *module = module_new();
	bool is_read = wasm_read(module_keep(&owner, binary), module);
	if (owner.blocks) {
		owner.blocks->next = module->blocks;
		module->blocks = owner.blocks;
	}
	if (is_read && !module->has_unread_bytes)
		return module;
	module_free(module);
	return NULL;
}

void module_free(struct wasm_module *module)
{
	for (struct wasm_block *block; module && (block = module->blocks); free(block))
		module->blocks = block->next;
	free(module);
}

struct bytes module_keep(struct wasm_module *module, struct bytes bytes)
{
	uint8_t *copy = wasm_allocate(module, bytes.size, 1);
	return (struct bytes){bytes.size ? memcpy(copy, bytes.data, bytes.size) : copy, bytes.size};
}

struct bytes module_keep_code(struct wasm_module *module, struct text *code)
{
	PUT(code, OP_END);
	struct bytes kept = module_keep(module, text_bytes(code));
	free(code->data);
	*code = (struct text){0};
	return kept;
}

struct bytes module_change_code(struct wasm_module *module, struct bytes code,
                                instruction_changer *change, void *context)
{
	struct text changed = {0};
	for (struct cursor in = cursor_over(code); in.end - in.at > 1;) {
		struct wasm_instruction next = wasm_next_with_targets(&in);
		change(&next, context);
		encode_instruction(&changed, next);
		free(next.targets);
	}
	return code.size ? module_keep_code(module, &changed) : code;
}

struct wasm_types module_keep_types(struct wasm_module *module, struct type_list types)
{
	struct wasm_types kept = {.count = types.count,
	                          .at = wasm_allocate(module, types.count, sizeof *kept.at),
	                          .exact = wasm_allocate(module, types.count, sizeof *kept.exact)};
	for (uint32_t i = 0; i < types.count; i++)
		kept.at[i] = wasm_top_type(module, kept.exact[i] = types.at[i]);
	return kept;
}

static bool are_these(struct wasm_types types, struct type_list list)
{
	return types.count == list.count &&
	       (!list.count || !memcmp(types.exact, list.at, list.count * sizeof *list.at));
}

static bool is_in_group(const struct wasm_module *module, uint32_t type)
{
	FOR_EACH (group, module->recursive_groups)
		if (type - group->first < group->count)
			return true;
	return false;
}

uint32_t add_signature(struct wasm_module *module, struct type_list params,
                       struct type_list results)
{
	for (uint32_t i = 0; i < module->signatures.count; i++) {
		const struct wasm_signature *each = &module->signatures.at[i];
		if (each->is_function && !each->is_open && !each->supertype &&
		    are_these(each->params, params) && are_these(each->results, results) &&
		    !is_in_group(module, i))
			return i;
	}
	struct wasm_signature signature = {.is_function = true,
	                                   .params = module_keep_types(module, params),
	                                   .results = module_keep_types(module, results)};
	return WASM_APPEND(module, module->signatures, signature);
}

uint32_t add_entity(struct wasm_module *module, enum wasm_kind kind, struct wasm_entity entity)
{
	entity.import = WASM_NONE;
	entity.type = wasm_top_type(module, entity.exact_type);
	return WASM_APPEND(module, module->entities[kind], entity);
}

uint32_t add_import(struct wasm_module *module, struct bytes from, struct bytes name,
                    enum wasm_kind kind, struct wasm_entity entity)
{
	entity.code = (struct bytes){0};
	struct wasm_import import = {module_keep(module, from), module_keep(module, name), kind,
	                             add_entity(module, kind, entity)};
	module->entities[kind].at[import.index].import = WASM_APPEND(module, module->imports, import);
	return import.index;
}

uint32_t add_function(struct wasm_module *module, struct type_list params, struct type_list results,
                      struct text *code)
{
	return add_entity(
	    module, KIND_FUNCTION,
	    (struct wasm_entity){.signature = add_signature(module, params, results),
	                         .code = code ? module_keep_code(module, code) : (struct bytes){0}});
}

uint32_t add_global(struct wasm_module *module, wasm_type type, struct value bits)
{
	struct text code = {0};
	encode_instruction(&code, constant_of(type, bits));
	return add_entity(module, KIND_GLOBAL,
	                  (struct wasm_entity){.exact_type = type,
	                                       .is_mutable = true,
	                                       .code = module_keep_code(module, &code)});
}

uint32_t add_local(struct wasm_module *module, uint32_t function, wasm_type type)
{
	struct wasm_entity *entity = &module->entities[KIND_FUNCTION].at[function];
	uint32_t index = count_locals(module, function), runs = entity->locals.count;
	if (runs && entity->locals.at[runs - 1].type == type)
		entity->locals.at[runs - 1].count++;
	else
		WASM_APPEND(module, entity->locals, (struct wasm_locals){1, type});
	return index;
}

void add_export(struct wasm_module *module, struct bytes name, enum wasm_kind kind, uint32_t index)
{
	struct wasm_export export = {module_keep(module, name), kind, index};
	WASM_APPEND(module, module->exports, export);
}

uint32_t effects_in(const struct wasm_module *module)
{
	uint32_t effects = 0;
	FOR_EACH (function, module->entities[KIND_FUNCTION])
		FOR_EACH_INSTRUCTION (each, function->code)
			effects |= effects_of(each.is.opcode);
	return effects;
}

bool has_instruction(const struct wasm_module *module, uint32_t opcode)
{
	FOR_EACH (function, module->entities[KIND_FUNCTION])
		FOR_EACH_INSTRUCTION (each, function->code)
			if (each.is.opcode == opcode)
				return true;
	return false;
}

uint32_t count_locals(const struct wasm_module *module, uint32_t function)
{
	uint64_t count = wasm_signature_of(module, function)->params.count;
	FOR_EACH (run, wasm_entity(module, KIND_FUNCTION, function)->locals)
		count += run->count;
	return count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

wasm_type type_of_local(const struct wasm_module *module, uint32_t function, uint64_t local)
{
	struct wasm_types params = wasm_signature_of(module, function)->params;
	if (local < params.count)
		return params.exact[local];
	local -= params.count;
	FOR_EACH (run, wasm_entity(module, KIND_FUNCTION, function)->locals) {
		if (local < run->count)
			return run->type;
		local -= run->count;
	}
	return NO_TYPE;
}
