/* The start and the end of writing a function. */
#include "generate/hunt-gen/hunt.h"

struct types copy_types(struct wasm_types types)
{
	struct types copy = {.count = types.count};
	for (uint32_t i = 0; i < types.count; i++)
		copy.at[i] = types.exact[i];
	return copy;
}

struct function *new_function(void)
{
	struct function *function = allocate(1, sizeof *function);
	function->index = function->type = WASM_NONE;
	return function;
}

void clear_function(struct function *function)
{
	free(function->constants.at);
	map_free(&function->features);
}

static bool has_reference(const struct types *types)
{
	FOR_EACH (type, *types)
		if (is_reference(*type))
			return true;
	return false;
}

bool is_invocable(const struct function *function)
{
	return !function->is_imported && !has_reference(&function->params) &&
	       !has_reference(&function->results);
}

void note_type(struct draft *draft, wasm_type type)
{
	if (type != I32)
		note_use(draft, is_reference(type) ? "references" : type_name(type));
}

/* A local that cannot be null must be set first, and one that can is of more use if it is. */
static void put_first_values(struct draft *draft)
{
	for (uint32_t i = 0; i < draft->variables.count; i++) {
		struct variable local = draft->variables.at[i];
		if (local.role != PARAMETER && is_reference(local.type) &&
		    (local.type & NON_NULL || (local.role == LOCAL && chance(85)))) {
			put_new(draft, local.type);
			PUT_OP(draft, OP_LOCAL_SET, i);
		}
	}
}

struct draft start_draft(struct program *program, struct function *function)
{
	struct draft draft = {program, function, .nodes_left = policy.nodes, .repeats = 1};
	FOR_EACH (type, function->params) {
		note_type(&draft, *type);
		add_variable(&draft, *type, PARAMETER);
	}
	FOR_EACH (type, function->results)
		note_use(&draft, typed("result", *type));
	if (function->results.count > 1)
		note_use(&draft, "several-results");
	return draft;
}

/* Parameters may have been added among the locals, so the variables get their indices only now. */
void finish_draft(struct draft *draft)
{
	struct wasm_module *module = draft->program->module;
	struct function *function = draft->function;
	if (function->index == WASM_NONE)
		function->index =
		    add_function(module, LISTED(function->params), LISTED(function->results), NULL);
	uint32_t *indices = allocate(draft->variables.count + 1, sizeof *indices), params = 0;
	FOR_EACH (each, draft->variables)
		indices[each - draft->variables.at] =
		    each->role == PARAMETER ? params++ : add_local(module, function->index, each->type);
	struct text code = {0};
	size_t body_size = draft->code.count;
	put_first_values(draft);
	for (size_t i = 0; i < draft->code.count; i++) {
		struct wasm_instruction *each = &draft->code.at[(body_size + i) % draft->code.count];
		if (has_immediate(each->opcode, LOCAL_INDEX))
			each->operand = indices[each->operand];
		encode_instruction(&code, *each);
	}
	module->entities[KIND_FUNCTION].at[function->index].code = module_keep_code(module, &code);
	free(indices);
	free(draft->code.at);
	free(draft->variables.at);
	free(draft->labels.at);
}

uint32_t add_helper(struct program *program, struct types params, struct types results,
                    struct filling *filling, const char *text)
{
	struct function helper = {WASM_NONE, WASM_NONE, params, .results = results};
	struct draft draft = start_draft(program, &helper);
	put_text(&draft, filling, text);
	finish_draft(&draft);
	clear_function(&helper);
	return helper.index;
}
