/* What the recorder must know of a module. types.cjs has the shape of the description. */
#include "lib/record/driver-protocol.h"
#include "recorder/module-watch/watch.h"

static const char *const kind_names[KINDS] = {"function", "table", "memory", "global", "tag"};

bool is_open(const struct wasm_module *module, enum wasm_kind kind, uint32_t index)
{
	if (index >= module->entities[kind].count)
		return false;
	FOR_EACH (export, module->exports)
		if (export->kind == kind && export->index == index)
			return true;
	return wasm_entity(module, kind, index)->import != WASM_NONE;
}

static bool is_plain_type(wasm_type type)
{
	return type <= F64 || type == EXTERNREF;
}

static bool are_plain(struct wasm_types types)
{
	for (uint32_t i = 0; i < types.count; i++)
		if (!is_plain_type(types.exact[i]))
			return false;
	return true;
}

bool is_plain(const struct wasm_signature *signature)
{
	return signature->is_function && are_plain(signature->params) && are_plain(signature->results);
}

static const char *obstacle_in_entity(const struct wasm_module *module, enum wasm_kind kind,
                                      uint32_t index)
{
	const struct wasm_entity *entity = wasm_entity(module, kind, index);
	bool is_imported = entity->import != WASM_NONE;
	if (is_imported && (kind == KIND_FUNCTION || kind == KIND_TAG) &&
	    !is_plain(&module->signatures.at[entity->signature]))
		return "an import takes or gives a vector, or a reference that is not the host's";
	if (kind == KIND_FUNCTION || kind == KIND_TAG || !is_open(module, kind, index))
		return NULL;
	if (entity->is_shared)
		return "its memory is shared, so other threads may change it at any time";
	if (entity->is_64 || entity->has_byte_pages)
		return "the host can reach a memory or a table of 64 bits, or one with pages of one byte";
	if (kind == KIND_MEMORY && index)
		return "the host can reach another memory than its first";
	if (kind == KIND_TABLE &&
	    (entity->code.size || (entity->exact_type != FUNCREF && entity->exact_type != EXTERNREF)))
		return "the host can reach a table that is no plain one of funcref or externref";
	if (kind == KIND_GLOBAL && (is_imported || entity->is_mutable) &&
	    !is_plain_type(entity->exact_type))
		return "the host can set a global that holds a vector, or a reference that is not its own";
	return NULL;
}

const char *obstacle_in(const struct wasm_module *module)
{
	const char *obstacle = NULL;
	for (enum wasm_kind kind = 0; kind < KINDS; kind++)
		for (uint32_t i = 0; !obstacle && i < module->entities[kind].count; i++)
			obstacle = obstacle_in_entity(module, kind, i);
	return obstacle;
}

static json_t *name_of(struct bytes name)
{
	return json_stringn(name.size ? (const char *)name.data : "", name.size);
}

static json_t *names_of(struct wasm_types types)
{
	json_t *names = json_array();
	FOR_EACH (type, types)
		json_array_append_new(names, json_string(request_types[*type]));
	return names;
}

static json_t *describe_signatures(const struct wasm_module *module)
{
	json_t *signatures = json_array();
	FOR_EACH (each, module->signatures)
		json_array_append_new(
		    signatures, is_plain(each) ? json_pack("{so so}", "params", names_of(each->params),
		                                           "results", names_of(each->results))
		                               : json_null());
	return signatures;
}

static json_t *describe_entity(const struct wasm_module *module, enum wasm_kind kind,
                               uint32_t index, struct bytes name)
{
	const struct wasm_entity *entity = wasm_entity(module, kind, index);
	json_t *description =
	    json_pack("{ss sI so sb}", "kind", kind_names[kind], "index", (json_int_t)index, "name",
	              name_of(name), "isMutable", entity->is_mutable);
	if (kind == KIND_FUNCTION || kind == KIND_TAG)
		json_object_set_new(description, "signature", json_integer(entity->signature));
	else if (kind != KIND_MEMORY && entity->type < COUNT(request_types))
		json_object_set_new(description, "type", json_string(request_types[entity->type]));
	if ((kind == KIND_TABLE || kind == KIND_MEMORY) && entity->maximum != UINT64_MAX)
		json_object_set_new(description, "maximum", json_integer((json_int_t)entity->maximum));
	return description;
}

json_t *describe(const struct wasm_module *module)
{
	json_t *imports = json_array(), *exports = json_array(), *functions = json_array();
	FOR_EACH (import, module->imports) {
		json_t *description = describe_entity(module, import->kind, import->index, import->name);
		json_object_set_new(description, "from", name_of(import->module));
		json_array_append_new(imports, description);
	}
	FOR_EACH (export, module->exports)
		json_array_append_new(exports,
		                      describe_entity(module, export->kind, export->index, export->name));
	bool has_code = false;
	FOR_EACH (function, module->entities[KIND_FUNCTION]) {
		json_array_append_new(functions, json_integer(function->signature));
		has_code |= function->import == WASM_NONE;
	}
	bool has_handlers = has_instruction(module, OP_TRY) || has_instruction(module, OP_TRY_TABLE);
	return json_pack("{so so so so so sI sb sb}", "signatures", describe_signatures(module),
	                 "functions", functions, "imports", imports, "exports", exports, "start",
	                 module->start == WASM_NONE ? json_null() : json_integer(module->start),
	                 "tables", (json_int_t)module->entities[KIND_TABLE].count, "hasCode", has_code,
	                 "hasHandlers", has_handlers);
}
