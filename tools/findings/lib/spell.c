#include "findings/lib/spell.h"

#include "lib/record/effects.h"
#include "lib/script/assertion.h"
#include "lib/script/literal.h"
#include "lib/wasm/host/module.h"

static bool needs_names(const struct excerpt *excerpt)
{
	size_t modules = 0;
	FOR_EACH (entry, *excerpt)
		modules += offers_module(entry->action);
	return modules > 1;
}

size_t put_registrations(struct text *out, const struct excerpt *excerpt,
                         const struct entry *module)
{
	size_t count = 0;
	FOR_EACH (provider, module->providers)
		if (entry_numbered(excerpt, provider->number)) {
			text_put(out, "(register ");
			put_string(out, provider->name);
			text_printf(out, " $m%" PRIu32 ")\n", provider->number);
			count++;
		}
	return count;
}

void put_module_head(struct text *out, const struct excerpt *excerpt, const struct entry *module)
{
	text_put(out, module->action == ACTION_DEFINE ? "(module definition" : "(module");
	if (module != last_entry(excerpt) && same(module->expected, "success") && needs_names(excerpt))
		text_printf(out, " $m%" PRIu32, module->number);
	text_put(out, module->is_hosted ? " hosted" : "");
}

void put_binary_fields(struct text *out, struct bytes binary)
{
	enum { BYTES_ON_A_LINE = 32 };
	text_put(out, " binary");
	for (struct cursor in = cursor_over(binary); in.at != in.end;) {
		text_put(out, "\n  ");
		put_string(out, cursor_take(&in, in.end - in.at < BYTES_ON_A_LINE ? (size_t)(in.end - in.at)
		                                                                  : BYTES_ON_A_LINE));
	}
	text_put(out, ")");
}

void put_field(struct text *out, const char *field)
{
	struct text raw = unescape(field);
	text_put(out, " ");
	put_string(out, text_bytes(&raw));
	free(raw.data);
}

const struct wasm_export *export_of_action(const struct wasm_module *module,
                                           const struct entry *action)
{
	struct text name = unescape(action->name);
	const struct wasm_export *found = NULL;
	FOR_EACH (export, module->exports)
		found = bytes_equal(export->name, text_bytes(&name)) ? export : found;
	free(name.data);
	return found;
}

struct wasm_signature signature_of_action(const struct excerpt *excerpt, const struct entry *action,
                                          const char *values)
{
	static struct wasm_module *module;
	const struct entry *instance =
	    strstr(values, "ref:null") ? entry_numbered(excerpt, action->instance) : NULL;
	module_free(module);
	module = instance ? module_read(text_bytes(&instance->binary)) : NULL;
	const struct wasm_export *export = module ? export_of_action(module, action) : NULL;
	if (export && export->kind == KIND_GLOBAL)
		return (struct wasm_signature){
		    .results = module_keep_types(
		        module, TYPES(wasm_entity(module, KIND_GLOBAL, export->index)->exact_type))};
	return export && export->kind == KIND_FUNCTION ? *wasm_signature_of(module, export->index)
	                                               : (struct wasm_signature){0};
}

void put_action(struct text *out, const struct excerpt *excerpt, const struct entry *action)
{
	text_printf(out, "(%s", action_names[action->action]);
	if (action->action == ACTION_REGISTER)
		put_field(out, action->name);
	if (action->instance && needs_names(excerpt))
		text_printf(out, " $m%" PRIu32, action->instance);
	if (action->action != ACTION_REGISTER && (action->action != ACTION_EFFECTS || *action->name))
		put_field(out, action->name);
	if (action->action == ACTION_FILL) {
		uint64_t address;
		struct text bytes = bytes_to_fill(action->arguments, &address);
		text_printf(out, " %" PRIu64 " ", address);
		put_string(out, text_bytes(&bytes));
		free(bytes.data);
	} else {
		put_patterns(out, action->arguments,
		             signature_of_action(excerpt, action, action->arguments).params);
	}
	text_put(out, ")");
}
