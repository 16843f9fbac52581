#include "findings/lib/sweep.h"

#include "findings/lib/draft.h"

/* Marks the exports that later entries act on or import. False if none of them needs the module. */
static bool find_wanted(const struct draft *draft, const struct entry *own, bool *is_wanted)
{
	const struct wasm_module *module = draft->module;
	bool is_needed = own == last_entry(&draft->script);
	for (const struct entry *later = own + 1; later <= last_entry(&draft->script); later++) {
		const struct wasm_export *export =
		    later->instance == own->number ? export_of_action(module, later) : NULL;
		is_needed |= later->instance == own->number && !offers_module(later->action);
		if (export)
			is_wanted[export - module->exports.at] = true;
		FOR_EACH (provider, later->providers) {
			struct wasm_module *importer =
			    provider->number == own->number ? module_read(text_bytes(&later->binary)) : NULL;
			for (uint32_t i = 0; importer && i < importer->imports.count; i++)
				for (uint32_t k = 0; bytes_equal(importer->imports.at[i].module, provider->name) &&
				                     k < module->exports.count;
				     k++)
					if (bytes_equal(importer->imports.at[i].name, module->exports.at[k].name))
						is_needed = is_wanted[k] = true;
			module_free(importer);
		}
	}
	/* It may write to what it imports. */
	return is_needed || (module->imports.count && (module->data.count || module->elements.count ||
	                                               module->start != WASM_NONE));
}

/* What a kept part needs without naming it. True if there was any more. */
static bool add_companions(const struct wasm_module *module, struct parts kept)
{
	bool has_grown = false;
	for (uint32_t space = SPACE_ELEMENT; space <= SPACE_DATA; space++)
		for (uint32_t i = 0; i < count_parts(module, space); i++) {
			enum wasm_kind kind = space == SPACE_DATA ? KIND_MEMORY : KIND_TABLE;
			const struct wasm_segment *segment =
			    space == SPACE_DATA ? &module->data.at[i] : &module->elements.at[i];
			if (!kept.has[space][i] && segment->is_active &&
			    (kept.has[kind][segment->target] ||
			     wasm_entity(module, kind, segment->target)->import != WASM_NONE))
				has_grown = kept.has[space][i] = true;
		}
	FOR_EACH (group, module->recursive_groups) {
		bool *members = kept.has[SPACE_TYPE] + group->first;
		if (memchr(members, true, group->count) && memchr(members, false, group->count))
			has_grown = memset(members, true, group->count);
	}
	return has_grown;
}

/* A function may be taken by ref.func only if something outside the code names it. */
static void declare_functions(struct wasm_module *module)
{
	bool *is_declared = parts_of(module, false).has[KIND_FUNCTION];
	FOR_EACH (export, module->exports)
		if (export->kind == KIND_FUNCTION)
			is_declared[export->index] = true;
	FOR_EACH (segment, module->elements)
		FOR_EACH (function, segment->functions)
			if (*function != WASM_NONE)
				is_declared[*function] = true;
	struct wasm_segment declared = {.is_declared = true};
	FOR_EACH (function, module->entities[KIND_FUNCTION])
		FOR_EACH_INSTRUCTION (each, function->code)
			if (each.is.opcode == OP_REF_FUNC &&
			    each.is.operand < module->entities[KIND_FUNCTION].count &&
			    !is_declared[each.is.operand]) {
				is_declared[each.is.operand] = true;
				WASM_APPEND(module, declared.functions, (uint32_t)each.is.operand);
			}
	if (declared.functions.count)
		WASM_APPEND(module, module->elements, declared);
}

static void sweep_parts(struct wasm_module *module, enum thoroughness thoroughness)
{
	struct parts kept = parts_of(module, false);
	for (enum wasm_kind kind = 0; kind < KINDS && thoroughness == ONLY_CODE; kind++)
		for (uint32_t i = 0; i < count_parts(module, kind); i++)
			kept.has[kind][i] =
			    kind != KIND_FUNCTION || wasm_entity(module, kind, i)->import != WASM_NONE;
	do
		add_named_parts(module, kept);
	while (add_companions(module, kept));
	keep_parts(module, kept);
	declare_functions(module);
}

void sweep(struct excerpt *script, enum thoroughness thoroughness)
{
	if (thoroughness == NOTHING)
		return;
	struct draft draft = {.script = *script};
	/* From the end, since needs point backwards. */
	for (size_t place = script->count; place--;) {
		struct entry *entry = &draft.script.at[place];
		if (!open_module(&draft, entry->number))
			continue;
		struct wasm_module *module = draft.module;
		bool *is_wanted = wasm_allocate(module, module->exports.count, sizeof *is_wanted);
		if (find_wanted(&draft, entry, is_wanted)) {
			KEEP_ITEMS(module->exports, is_wanted[i]);
			sweep_parts(module, thoroughness);
			free(entry->binary.data);
			entry->binary = module_write(module);
		} else {
			excerpt_remove(&draft.script, place);
		}
	}
	close_module(&draft);
	*script = draft.script;
}

void sweep_for_action(struct excerpt *script)
{
	if (script->count && !offers_module(last_entry(script)->action))
		sweep(script, EVERYTHING);
}
