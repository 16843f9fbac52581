#include "lib/wasm/host/subtype.h"

#include "lib/base/map.h"

/*
 * Two defined types are the same if they have the same place in groups that read the same. Each
 * gets the index of the first such as its canonical one.
 */

static void spell_type(struct text *key, const struct wasm_module *module, wasm_type type)
{
	uint32_t known = module->canonical_types.count, index = index_of_type(type);
	if (!is_defined_type(type))
		text_printf(key, " %" PRIu32, type);
	else if (index < known)
		text_printf(key, " %d$%" PRIu32, type == nullable(type), module->canonical_types.at[index]);
	else
		text_printf(key, " %d+%" PRIu32, type == nullable(type), index - known);
}

static void spell_definition(struct text *key, const struct wasm_module *module,
                             const struct wasm_signature *type)
{
	text_printf(key, "(%d%d%d %" PRIu32, type->is_function, type->is_array, type->is_open,
	            type->params.count);
	spell_type(key, module, type->supertype);
	for (uint32_t i = 0; i < type->params.count; i++)
		spell_type(key, module, type->params.exact[i]);
	for (uint32_t i = 0; i < type->results.count; i++)
		spell_type(key, module, type->results.exact[i]);
	FOR_EACH (field, type->fields) {
		text_put(key, field->is_mutable ? " mut" : "");
		spell_type(key, module, field->type);
	}
}

static void find_canonical_types(struct wasm_module *module)
{
	struct map firsts = {0};
	struct text key = {0};
	module->canonical_types.count = 0;
	for (uint32_t first = 0, group = 0, count; first < module->signatures.count; first += count) {
		bool is_group = group < module->recursive_groups.count &&
		                module->recursive_groups.at[group].first == first;
		count = is_group ? module->recursive_groups.at[group++].count : 1;
		text_clear(&key);
		for (uint32_t i = 0; i < count; i++)
			spell_definition(&key, module, &module->signatures.at[first + i]);
		if (!map_get(&firsts, text_string(&key)))
			map_set(&firsts, text_string(&key), &module->signatures.at[first]);
		const struct wasm_signature *earliest = map_get(&firsts, text_string(&key));
		for (uint32_t i = 0; i < count; i++)
			WASM_APPEND(module, module->canonical_types,
			            (uint32_t)(earliest - module->signatures.at) + i);
	}
	map_free(&firsts);
	free(key.data);
}

static bool is_same_definition(struct wasm_module *module, wasm_type a, wasm_type b)
{
	if (module->canonical_types.count != module->signatures.count)
		find_canonical_types(module);
	return is_defined_type(b) && index_of_type(b) < module->signatures.count &&
	       module->canonical_types.at[index_of_type(a)] ==
	           module->canonical_types.at[index_of_type(b)];
}

/* NO_TYPE for a top type, and for one that is not there. */
static wasm_type parent_of(const struct wasm_module *module, wasm_type type)
{
	if (!is_defined_type(type))
		return type == EQREF ? ANYREF : type >= I31REF && type <= ARRAYREF ? EQREF : NO_TYPE;
	const struct wasm_signature *definition = &module->signatures.at[index_of_type(type)];
	if (definition->supertype)
		return definition->supertype < type ? definition->supertype : NO_TYPE;
	return definition->is_function ? FUNCREF : definition->is_array ? ARRAYREF : STRUCTREF;
}

bool is_subtype(struct wasm_module *module, wasm_type type, wasm_type wanted)
{
	if (type == wanted || type == BOTTOM_TYPE)
		return true;
	if (!is_reference(type) || !is_reference(wanted) || wanted & ~type & NON_NULL)
		return false;
	type = nullable(type);
	wanted = nullable(wanted);
	if (type == BOTTOM_TYPE)
		return true;
	if (type >= NULLREF && type <= NULLEXNREF)
		return wasm_top_type(module, type) == wasm_top_type(module, wanted);
	if (is_defined_type(type) && index_of_type(type) >= module->signatures.count)
		return false;
	for (; type != NO_TYPE; type = parent_of(module, type))
		if (type == wanted || (is_defined_type(type) && is_same_definition(module, type, wanted)))
			return true;
	return false;
}
