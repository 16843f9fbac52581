#include "lib/wasm/host/parts.h"

struct part {
	uint32_t space, index;
};

/* Goes through the indices that a part holds: to mark them, or else to renumber them. */
struct visitor {
	struct wasm_module *module;
	struct parts marked;
	LIST(struct part) unvisited;
	uint32_t *new_index[SPACES];
};

uint32_t count_parts(const struct wasm_module *module, uint32_t space)
{
	if (space < KINDS)
		return module->entities[space].count;
	return space == SPACE_TYPE      ? module->signatures.count
	       : space == SPACE_ELEMENT ? module->elements.count
	                                : module->data.count;
}

struct parts parts_of(struct wasm_module *module, bool has_all)
{
	struct parts parts;
	for (uint32_t space = 0; space < SPACES; space++) {
		size_t count = count_parts(module, space);
		parts.has[space] = memset(wasm_allocate(module, count, sizeof(bool)), has_all, count);
	}
	return parts;
}

static uint32_t visit(struct visitor *visitor, uint32_t space, uint64_t index)
{
	if (index >= count_parts(visitor->module, space))
		return WASM_NONE;
	if (visitor->new_index[space])
		return visitor->new_index[space][index];
	if (!visitor->marked.has[space][index])
		APPEND(visitor->unvisited, (struct part){space, (uint32_t)index});
	visitor->marked.has[space][index] = true;
	return (uint32_t)index;
}

static void visit_type(struct visitor *visitor, wasm_type *type)
{
	if (is_defined_type(*type))
		*type = (*type & NON_NULL) |
		        reference_to(visit(visitor, SPACE_TYPE, index_of_type(*type)) % (NON_NULL / 2));
}

static void visit_instruction(struct wasm_instruction *instruction, void *context)
{
	struct visitor *visitor = context;
	const uint8_t *kinds = immediates_of(instruction->opcode);
	for (size_t i = 0; kinds[i]; i++) {
		uint64_t *index = i ? &instruction->second : &instruction->operand;
		uint32_t kind = kinds[i] == MEMORY_ARGUMENT                                   ? MEMORY_INDEX
		                : kinds[i] == BLOCK_TYPE && instruction->type == BY_SIGNATURE ? TYPE_INDEX
		                                                                              : kinds[i];
		if (kind - FUNCTION_INDEX < SPACES)
			*index = visit(visitor, kind - FUNCTION_INDEX, *index);
	}
	visit_type(visitor, &instruction->type);
	visit_type(visitor, &instruction->cast_type);
	for (uint32_t i = 0; instruction->opcode == OP_TRY_TABLE && i < instruction->target_count; i++)
		if (instruction->targets[i].kind < CATCH_ALL)
			instruction->targets[i].tag = visit(visitor, KIND_TAG, instruction->targets[i].tag);
}

static void visit_code(struct visitor *visitor, struct bytes *code)
{
	struct bytes visited = module_change_code(visitor->module, *code, visit_instruction, visitor);
	if (*visitor->new_index)
		*code = visited;
}

static void visit_definition(struct visitor *visitor, struct wasm_signature *type)
{
	visit_type(visitor, &type->supertype);
	for (uint32_t i = 0; i < type->params.count; i++)
		visit_type(visitor, &type->params.exact[i]);
	for (uint32_t i = 0; i < type->results.count; i++)
		visit_type(visitor, &type->results.exact[i]);
	FOR_EACH (field, type->fields)
		visit_type(visitor, &field->type);
}

static void visit_entity(struct visitor *visitor, enum wasm_kind kind, struct wasm_entity *entity)
{
	if (kind == KIND_FUNCTION || kind == KIND_TAG)
		entity->signature = visit(visitor, SPACE_TYPE, entity->signature);
	visit_type(visitor, &entity->exact_type);
	FOR_EACH (run, entity->locals)
		visit_type(visitor, &run->type);
	visit_code(visitor, &entity->code);
}

static void visit_segment(struct visitor *visitor, enum wasm_kind target,
                          struct wasm_segment *segment)
{
	if (segment->is_active)
		segment->target = visit(visitor, target, segment->target);
	visit_code(visitor, &segment->offset);
	visit_type(visitor, &segment->type);
	FOR_EACH (function, segment->functions)
		*function = visit(visitor, KIND_FUNCTION, *function);
	FOR_EACH (expression, segment->expressions)
		visit_code(visitor, expression);
}

static void visit_part(struct visitor *visitor, struct part part)
{
	struct wasm_module *module = visitor->module;
	if (part.space < KINDS)
		visit_entity(visitor, part.space, &module->entities[part.space].at[part.index]);
	else if (part.space == SPACE_TYPE)
		visit_definition(visitor, &module->signatures.at[part.index]);
	else if (part.space == SPACE_ELEMENT)
		visit_segment(visitor, KIND_TABLE, &module->elements.at[part.index]);
	else
		visit_segment(visitor, KIND_MEMORY, &module->data.at[part.index]);
}

static void visit_all(struct visitor *visitor)
{
	struct wasm_module *module = visitor->module;
	for (uint32_t space = 0; space < SPACES; space++)
		for (uint32_t i = 0; i < count_parts(module, space); i++)
			if (visitor->marked.has[space][i])
				APPEND(visitor->unvisited, (struct part){space, i});
	FOR_EACH (export, module->exports)
		export->index = visit(visitor, export->kind, export->index);
	module->start = visit(visitor, KIND_FUNCTION, module->start);
	while (visitor->unvisited.count)
		visit_part(visitor, visitor->unvisited.at[--visitor->unvisited.count]);
	free(visitor->unvisited.at);
}

void add_named_parts(struct wasm_module *module, struct parts parts)
{
	visit_all(&(struct visitor){.module = module, .marked = parts});
}

void keep_parts(struct wasm_module *module, struct parts kept)
{
	struct visitor visitor = {.module = module, .marked = kept};
	for (uint32_t space = 0; space < SPACES; space++) {
		uint32_t count = count_parts(module, space);
		uint32_t *new_index = visitor.new_index[space] =
		    wasm_allocate(module, count + 1, sizeof *new_index);
		for (uint32_t i = 0; i < count; i++)
			new_index[i + 1] = new_index[i] + kept.has[space][i];
	}
	visit_all(&visitor);

	FOR_EACH (group, module->recursive_groups) {
		const uint32_t *new_index = visitor.new_index[SPACE_TYPE] + group->first;
		*group = (struct wasm_group){*new_index, new_index[group->count] - *new_index};
	}
	KEEP_ITEMS(module->recursive_groups, module->recursive_groups.at[i].count);
	KEEP_ITEMS(module->imports, kept.has[module->imports.at[i].kind][module->imports.at[i].index]);
	for (uint32_t i = 0; i < module->imports.count; i++) {
		struct wasm_import *import = &module->imports.at[i];
		module->entities[import->kind].at[import->index].import = i;
		import->index = visit(&visitor, import->kind, import->index);
	}
	for (enum wasm_kind kind = 0; kind < KINDS; kind++)
		KEEP_ITEMS(module->entities[kind], kept.has[kind][i]);
	KEEP_ITEMS(module->signatures, kept.has[SPACE_TYPE][i]);
	KEEP_ITEMS(module->elements, kept.has[SPACE_ELEMENT][i]);
	KEEP_ITEMS(module->data, kept.has[SPACE_DATA][i]);
	module->canonical_types.count = module->customs.count = module->sections_read = 0;
}
