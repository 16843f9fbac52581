#include "findings/lib/draft.h"

bool close_module(struct draft *draft)
{
	struct wasm_module *module = draft->module;
	bool is_well_typed = true;
	body_close(&draft->body);
	if (module && draft->has_changed) {
		for (uint32_t i = 0; is_well_typed && i < module->entities[KIND_FUNCTION].count; i++) {
			struct typed_code code = type_function(module, i);
			is_well_typed =
			    code.is_well_typed || wasm_entity(module, KIND_FUNCTION, i)->import != WASM_NONE;
			typed_code_free(&code);
		}
		struct entry *entry = entry_numbered(&draft->script, draft->number);
		module->customs.count = module->sections_read = 0;
		free(entry->binary.data);
		entry->binary = module_write(module);
	}
	module_free(module);
	*draft = (struct draft){.script = draft->script};
	return is_well_typed;
}

bool open_module(struct draft *draft, uint32_t number)
{
	if (draft->number != number) {
		close_module(draft);
		const struct entry *entry = entry_numbered(&draft->script, number);
		draft->module = entry ? module_read(text_bytes(&entry->binary)) : NULL;
		draft->number = number;
	}
	return draft->module;
}

bool open_function(struct draft *draft, uint32_t function)
{
	if (function >= draft->module->entities[KIND_FUNCTION].count)
		return false;
	if (!draft->body.module || draft->body.function != function) {
		body_close(&draft->body);
		body_open(&draft->body, draft->module, function);
	}
	return draft->body.code.is_well_typed;
}

uint32_t effects_of_script(const struct excerpt *script)
{
	uint32_t effects = 0;
	FOR_EACH (entry, *script) {
		struct wasm_module *module = module_read(text_bytes(&entry->binary));
		effects |= module ? effects_in(module) : 0;
		module_free(module);
	}
	return effects;
}

bool invokes(const struct draft *draft, const struct entry *entry, uint32_t function)
{
	bool is_call = entry->action == ACTION_INVOKE && entry->instance == draft->number;
	const struct wasm_export *export = is_call ? export_of_action(draft->module, entry) : NULL;
	return export && export->kind == KIND_FUNCTION && export->index == function;
}

value_list arguments_of(const struct entry *action)
{
	value_list values = {0};
	char *copy = duplicate(action->action == ACTION_INVOKE ? action->arguments : ""), *rest = copy;
	struct typed_value value;
	for (const char *word; (word = next_word(&rest, ' ')) && value_parse(word, &value);)
		APPEND(values, value);
	free(copy);
	return values;
}

void set_arguments(struct entry *action, value_list arguments)
{
	static struct map spellings;
	struct text spelled = {0};
	FOR_EACH (value, arguments) {
		text_put(&spelled, spelled.size ? " " : "");
		value_spell(&spelled, *value);
	}
	action->arguments = map_intern(&spellings, text_string(&spelled));
	free(spelled.data);
	free(arguments.at);
}

void set_signature(struct wasm_module *module, uint32_t function, struct type_list params,
                   struct type_list results)
{
	struct wasm_entity *entity = &module->entities[KIND_FUNCTION].at[function];
	uint32_t old = entity->signature;
	entity->signature = add_signature(module, params, results);
	struct parts kept = parts_of(module, true);
	kept.has[SPACE_TYPE][old] = false;
	add_named_parts(module, kept);
	keep_parts(module, kept);
}

uint32_t add_parameter(struct body *body, wasm_type type)
{
	struct wasm_module *module = body->module;
	struct wasm_signature signature = *wasm_signature_of(module, body->function);
	uint32_t index = signature.params.count;
	FOR_EACH (each, body->code)
		each->is.operand +=
		    has_immediate(each->is.opcode, LOCAL_INDEX) && each->is.operand >= index;
	wasm_type *params = wasm_allocate(module, index + 1, sizeof *params);
	memcpy(params, signature.params.exact, index * sizeof *params);
	params[index] = type;
	module->entities[KIND_FUNCTION].at[body->function].signature = add_signature(
	    module, (struct type_list){params, index + 1}, exact_types(signature.results));
	return index;
}

struct type_list without_type(struct wasm_module *module, struct type_list types, uint32_t index)
{
	struct wasm_types copy = module_keep_types(module, types);
	memmove(&copy.exact[index], &copy.exact[index + 1],
	        (--copy.count - index) * sizeof *copy.exact);
	return exact_types(copy);
}

bool is_constant(const struct operation *operation)
{
	return same(operation->family, "constants");
}

struct typed_value value_of_constant(struct wasm_instruction instruction)
{
	const struct operation *operation = operation_of(instruction.opcode);
	enum value_type type = is_constant(operation) && *operation->gives <= V128
	                           ? (enum value_type) * operation->gives
	                           : ANYREF;
	return (struct typed_value){
	    type,
	    {type == I32 ? (uint32_t)instruction.operand : instruction.operand, instruction.second}};
}
