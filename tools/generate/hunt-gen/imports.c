/* What a module takes from the host, and from the program's earlier modules. */
#include "generate/hunt-gen/hunt.h"

static struct bytes export_name(enum wasm_kind kind, uint32_t index)
{
	static char name[30];
	snprintf(name, sizeof name, "%c%" PRIu32 "-export", "ftmgx"[kind], index);
	return bytes_of(name);
}

void export_everything(struct program *program)
{
	for (enum wasm_kind kind = 0; kind < KINDS; kind++)
		for (uint32_t i = 0; i < program->module->entities[kind].count; i++)
			add_export(program->module, export_name(kind, i), kind, i);
}

static uint32_t import_from(struct program *program, const struct program *from,
                            enum wasm_kind kind, uint32_t index)
{
	struct wasm_entity entity = *wasm_entity(from->module, kind, index);
	if ((kind == KIND_FUNCTION || kind == KIND_TAG) && entity.signature >= program->defined_types) {
		const struct wasm_signature *type = &from->module->signatures.at[entity.signature];
		entity.signature =
		    add_signature(program->module, exact_types(type->params), exact_types(type->results));
	}
	return add_import(program->module, bytes_of(from->name), export_name(kind, index), kind,
	                  entity);
}

static void import_function(struct program *program, const struct program *from,
                            const struct function *original)
{
	struct function *function = new_function();
	function->index = import_from(program, from, KIND_FUNCTION, original->index);
	function->type = original->type;
	function->params = original->params;
	function->results = original->results;
	function->is_imported = true;
	inherit(function, original, 1);
	APPEND(program->functions, function);
}

void import_from_module(struct program *program, const struct program *from, uint32_t percent)
{
	FOR_EACH (function, from->functions)
		if (chance(percent))
			import_function(program, from, *function);
	for (enum wasm_kind kind = KIND_TABLE; kind < KINDS; kind++)
		for (uint32_t i = 0; i < from->module->entities[kind].count; i++)
			if (chance(percent) && (kind != KIND_MEMORY || HAS(MULTI_MEMORY) ||
			                        !program->module->entities[kind].count))
				import_from(program, from, kind, i);
}

/* Hosts do not agree on the values of its floats. */
void import_from_host(struct program *program)
{
	static struct wasm_module host;
	if (!host.exports.count)
		wasm_read_spectest(&host);
	FOR_EACH (export, host.exports) {
		struct wasm_entity entity = *wasm_entity(&host, export->kind, export->index);
		struct types params = export->kind == KIND_FUNCTION
		                          ? copy_types(host.signatures.at[entity.signature].params)
		                          : (struct types){0};
		bool is_wanted = chance(50) && (export->kind == KIND_FUNCTION ||
		                                (export->kind == KIND_GLOBAL && entity.type == I32));
		FOR_EACH (type, params)
			is_wanted &= has_type(*type);
		if (!is_wanted)
			continue;
		entity.signature = export->kind == KIND_FUNCTION
		                       ? add_signature(program->module, LISTED(params), NO_TYPES)
		                       : 0;
		uint32_t index =
		    add_import(program->module, bytes_of("spectest"), export->name, export->kind, entity);
		if (export->kind == KIND_FUNCTION)
			*APPEND(program->functions, new_function()) =
			    (struct function){index, WASM_NONE, params, .is_imported = true};
	}
}
