/* wast-plan: reads actions and their modules; writes steps, with every name resolved to an index.
 */
#include "lib/base/record.h"
#include "lib/record/import-call.h"
#include "lib/record/plan.h"
#include "lib/record/value.h"
#include "lib/wasm/host/encode.h"
#include "lib/wasm/stand-in.h"

static const char usage[] =
    "usage: wast-plan --modules FOLDER [--all FILE] [--valid FILE] <DIRECTIVES\n"
    "Reads assembled directives, but not their expectations. Prints a step for each:\n"
    "  number line action group traits instance module export function arguments results note\n"
    "  imports\n"
    "  --all FILE    write there the name of each module to compile, once\n"
    "  --valid FILE  the same, without those that are only meant to be refused\n";

struct module {
	const struct wasm_module *wasm; /* NULL if it cannot be read */
	uint8_t *effects;
	struct map exports;
};

struct planned {
	struct step step;
	const struct module *module; /* of an instantiation */
	struct planned *tied_to;     /* an earlier step of the same group, or this one */
};

struct listing {
	const char *path; /* or NULL, if it is not wanted */
	struct map seen;
	struct text names;
};

struct planner {
	const char *folder;
	struct listing all, valid;
	struct map modules, strings;
	struct map registered, named; /* instances, by the name of a `register` and by $name */
	LIST(struct planned *) ever_registered;
	LIST(struct planned *) steps;      /* by number; the first is spectest */
	bool has_unread;                   /* a directive that may have registered anything */
	LIST(const struct step *) waiting; /* the calls of a recording that have stopped at an import */
};

static struct module *index_module(const struct wasm_module *wasm)
{
	struct module *module = allocate(1, sizeof *module);
	module->wasm = wasm;
	module->effects = wasm ? wasm_effects(wasm) : NULL;
	for (uint32_t i = 0; wasm && i < wasm->exports.count; i++) {
		char *name = escape(wasm->exports.at[i].name);
		map_set(&module->exports, name, &wasm->exports.at[i]);
		free(name);
	}
	return module;
}

static const struct module *module_named(struct planner *planner, const char *name)
{
	if (!map_get(&planner->modules, name))
		map_set(&planner->modules, name,
		        index_module(*name ? load_module(planner->folder, name, NULL) : NULL));
	return map_get(&planner->modules, name);
}

static struct planned *first_of_group(struct planned *planned)
{
	while (planned->tied_to != planned)
		planned = planned->tied_to = planned->tied_to->tied_to;
	return planned;
}

static void tie(struct planned *one, struct planned *other)
{
	struct planned *a = first_of_group(one), *b = first_of_group(other);
	if (a->step.number > b->step.number)
		a->tied_to = b;
	else
		b->tied_to = a;
}

static void add_effects(struct step *step, uint8_t effects)
{
	step->reads_state |= (effects & READS_STATE) != 0;
	step->writes_state |= (effects & WRITES_STATE) != 0;
}

/* Limits are not compared: they depend on growth, and a script knows better than we do. */
static bool satisfies(const struct wasm_module *provider, const struct wasm_export *export,
                      const struct wasm_module *importer, const struct wasm_import *import)
{
	if (!export || export->kind != import->kind)
		return false;
	const struct wasm_entity *given = wasm_entity(provider, export->kind, export->index);
	const struct wasm_entity *wanted = wasm_entity(importer, import->kind, import->index);
	if (import->kind == KIND_FUNCTION || import->kind == KIND_TAG)
		return wasm_same_signature(&provider->signatures.at[given->signature],
		                           &importer->signatures.at[wanted->signature]);
	return given->type == wanted->type && given->is_mutable == wanted->is_mutable &&
	       given->is_64 == wanted->is_64 && given->is_shared == wanted->is_shared;
}

/* In wasmtime's scripts a $name serves as a registration. To the spec that is unlinkable. */
static struct planned *provider_of(const struct planner *planner, const struct step *importer,
                                   const char *name)
{
	struct planned *provider = map_get(&planner->registered, name);
	return provider || importer->action == ACTION_LINK ? provider : map_get(&planner->named, name);
}

/* Other runners have other hosts, so only what the script's own modules lack is its mistake. */
static const char *why_unsatisfied(const struct planner *planner, const struct step *importer,
                                   const char *from, const char *name)
{
	const struct planned *provider = provider_of(planner, importer, from);
	if (!provider && planner->has_unread)
		return note_of(OUTCOME_UNSUPPORTED, "no module is registered as \"%s\"", from);
	if (importer->action == ACTION_LINK)
		return "";
	if (!provider)
		return note_of(OUTCOME_UNSUPPORTED,
		               "no module is registered as \"%s\", and no such host is modelled", from);
	enum outcome outcome =
	    provider->step.number == SPECTEST ? OUTCOME_UNSUPPORTED : OUTCOME_MISTAKE;
	if (provider->module && map_get(&provider->module->exports, name))
		return note_of(outcome, "\"%s\" exports \"%s\" with another type", from, name);
	return note_of(outcome, "\"%s\" exports no \"%s\"", from, name);
}

static struct import plan_import(struct planner *planner, struct planned *importer,
                                 const struct wasm_import *import, bool is_hosted)
{
	const struct wasm_module *wasm = importer->module->wasm;
	char *from = escape(import->module), *name = escape(import->name);
	struct planned *provider = provider_of(planner, &importer->step, from);
	const struct module *provided = provider ? provider->module : NULL;
	const struct wasm_export *export = provided ? map_get(&provided->exports, name) : NULL;

	if (is_hosted && !export && import->kind == KIND_FUNCTION) {
		free(from);
		free(name);
		return (struct import){NULL, STAND_IN};
	}
	importer->step.has_unknown_import |= !export;
	bool is_instance = provider && provider->step.number != SPECTEST;
	struct import resolved = {is_instance ? &provider->step : NULL, WASM_NONE};
	if (export && satisfies(provided->wasm, export, wasm, import))
		resolved.export = (uint32_t)(export - provided->wasm->exports.at);
	else if (!*importer->step.note)
		importer->step.note = why_unsatisfied(planner, &importer->step, from, name);

	bool shares_state = import->kind == KIND_MEMORY || import->kind == KIND_TABLE;
	if (is_instance || (provider && shares_state))
		tie(importer, provider);
	bool has_segments = import->kind == KIND_MEMORY ? wasm->data.count : wasm->elements.count;
	if (shares_state)
		add_effects(&importer->step, READS_STATE | (has_segments ? WRITES_STATE : 0));
	free(from);
	free(name);
	return resolved;
}

/* A module that we cannot read may have changed whatever its text imports from. */
static void plan_unreadable(struct planner *planner, struct planned *planned, const char *imports)
{
	bool has_binary = *planned->step.module, imports_anything = has_binary;
	char *names = duplicate(imports);
	for (char *rest = names, *name; (name = next_word(&rest, ' '));) {
		imports_anything |= same(name, ANY_MODULE);
		name[strlen(name) - (*name != '\0')] = '\0';
		struct planned *provider = *name ? provider_of(planner, &planned->step, name + 1) : NULL;
		if (provider)
			tie(planned, provider);
	}
	free(names);
	if (imports_anything)
		FOR_EACH (provider, planner->ever_registered)
			tie(planned, *provider);
	add_effects(&planned->step, ANY_EFFECT);
	if (has_binary)
		planned->step.note =
		    note_of(OUTCOME_UNSUPPORTED, "wastgate cannot read this module's encoding");
}

static bool has_reference(struct wasm_types types)
{
	FOR_EACH (type, types)
		if (*type > V128)
			return true;
	return false;
}

static void check_replayed_imports(struct step *step, const struct wasm_module *wasm)
{
	for (uint32_t i = 0; i < step->import_count; i++) {
		if (step->imports[i].export != STAND_IN)
			continue;
		const struct wasm_signature *signature = signature_of_import(wasm, i);
		if (has_reference(signature->params) || has_reference(signature->results))
			step->note = note_of(
			    OUTCOME_UNSUPPORTED,
			    "in a recording, an import with references needs a module that provides it");
	}
}

static void plan_instantiation(struct planner *planner, struct planned *planned,
                               const struct directive *directive)
{
	struct step *step = &planned->step;
	planned->module = module_named(planner, step->module);
	const struct wasm_module *wasm = planned->module->wasm;
	if (!wasm) {
		plan_unreadable(planner, planned, directive->imports);
		return;
	}
	step->import_count = wasm->imports.count;
	step->imports = allocate(step->import_count, sizeof *step->imports);
	for (uint32_t i = 0; i < step->import_count; i++)
		step->imports[i] = plan_import(planner, planned, &wasm->imports.at[i],
		                               step->is_recorded || after(directive->imports, HOSTED));
	if (step->is_recorded && !*step->note)
		check_replayed_imports(step, wasm);
	if (wasm->start != WASM_NONE)
		add_effects(step, planned->module->effects[wasm->start]);
}

static bool arguments_fit(const char *arguments, struct wasm_types params)
{
	for (uint32_t i = 0; i < params.count; i++) {
		if (!after(arguments, type_name(params.at[i])))
			return false;
		arguments += strcspn(arguments, " ");
		arguments += *arguments == ' ';
	}
	return !*arguments;
}

static const char *spell_types(struct planner *planner, struct wasm_types types)
{
	struct text text = {0};
	for (uint32_t i = 0; i < types.count; i++)
		text_printf(&text, "%s%s", i ? " " : "", type_name(types.at[i]));
	const char *spelling = map_intern(&planner->strings, text_string(&text));
	free(text.data);
	return spelling;
}

static void plan_export(struct planner *planner, struct step *step, const struct module *module,
                        const char *name)
{
	bool is_call = step->action == ACTION_INVOKE;
	if (!module || !module->wasm) {
		add_effects(step, is_call ? ANY_EFFECT : 0);
		return;
	}
	const struct wasm_export *export = map_get(&module->exports, name);
	if (!export || export->kind != (is_call ? KIND_FUNCTION : KIND_GLOBAL)) {
		step->note = note_of(OUTCOME_MISTAKE, "the module exports no %s \"%s\"",
		                     is_call ? "function" : "global", name);
		return;
	}
	step->export = (uint32_t)(export - module->wasm->exports.at);
	if (!is_call) {
		const struct wasm_entity *global = wasm_entity(module->wasm, KIND_GLOBAL, export->index);
		step->reads_state = global->is_mutable;
		step->result_types = type_name(global->type);
		return;
	}
	const struct wasm_signature *signature = wasm_signature_of(module->wasm, export->index);
	step->function = export->index;
	step->result_types = spell_types(planner, signature->results);
	add_effects(step, module->effects[export->index]);
	if (!*step->note && !arguments_fit(step->arguments, signature->params))
		step->note = note_of(OUTCOME_MISTAKE, "the arguments do not fit the function's parameters");
}

/* A look changes what the next one shows. */
static void plan_host_action(struct step *step, const struct module *module, const char *name)
{
	add_effects(step, READS_STATE | WRITES_STATE);
	if (!module || !module->wasm ||
	    (!*name && step->action == ACTION_EFFECTS && !module->wasm->entities[KIND_MEMORY].count))
		return;
	const struct wasm_export *export = map_get(&module->exports, name);
	const struct wasm_entity *memory = export && export->kind == KIND_MEMORY
	                                       ? wasm_entity(module->wasm, KIND_MEMORY, export->index)
	                                       : NULL;
	if (!memory)
		step->note = note_of(OUTCOME_MISTAKE, "the module exports no memory \"%s\"", name);
	else if (export->index || memory->has_byte_pages)
		step->note =
		    note_of(OUTCOME_UNSUPPORTED,
		            "only a module's first memory can be looked at, if its pages are of 64 KiB");
	else
		step->export = (uint32_t)(export - module->wasm->exports.at);
}

/* Every step of a recording rests on all before it. */
static void plan_recorded(struct planner *planner, struct planned *planned)
{
	struct step *step = &planned->step;
	const struct step *call = step;
	tie(planned, planner->steps.at[1]);
	if (step->action != ACTION_REGISTER)
		add_effects(step, READS_STATE | WRITES_STATE);
	if (ends_import(step->action)) {
		if (!planner->waiting.count)
			die("no import waits for directive %" PRIu32, step->number);
		call = planner->waiting.at[--planner->waiting.count];
		step->export = call->export;
		step->function = call->function;
		step->result_types = call->result_types;
	}
	if (step->stops_at_import)
		APPEND(planner->waiting, call);
}

static void register_as(struct planner *planner, const char *name, struct planned *instance)
{
	map_set(&planner->registered, name, instance);
	APPEND(planner->ever_registered, instance);
}

static void list_module(struct listing *listing, const char *module)
{
	if (*module && map_add(&listing->seen, module))
		text_printf(&listing->names, "%s\n", module);
}

static void write_listing(const struct listing *listing)
{
	if (listing->path)
		write_file(listing->path, text_bytes(&listing->names));
}

static struct planned *add_step(struct planner *planner, struct step step)
{
	struct planned *planned = allocate(1, sizeof *planned);
	*planned = (struct planned){.step = step, .tied_to = planned};
	APPEND(planner->steps, planned);
	return planned;
}

static void plan_directive(struct planner *planner, const struct directive *directive)
{
	enum action action = directive->action;
	struct planned *instance = directive->instance ? planner->steps.at[directive->instance] : NULL;
	struct planned *planned = add_step(
	    planner,
	    (struct step){
	        .number = directive->number,
	        .line = directive->line,
	        .action = action,
	        .is_assertion = after(directive->keyword, "assert_"),
	        .is_recorded = same(directive->imports, RECORDED),
	        .stops_at_import = same(directive->keyword, ASSERT_IMPORT),
	        .instance = instance ? &instance->step : NULL,
	        .module = offers_module(action) ? map_intern(&planner->strings, directive->name) : "",
	        .export = WASM_NONE,
	        .function = WASM_NONE,
	        .arguments = duplicate(directive->arguments),
	        .result_types = "",
	        .note = map_intern(&planner->strings, directive->note),
	    });
	struct step *step = &planned->step;
	if (instance)
		tie(planned, instance);

	if (links_imports(action))
		plan_instantiation(planner, planned, directive);
	if (uses_export(action))
		plan_export(planner, step, instance ? instance->module : NULL, directive->name);
	if (is_host_action(action))
		plan_host_action(step, instance ? instance->module : NULL, directive->name);
	if (action == ACTION_REGISTER && instance)
		register_as(planner, directive->name, instance);
	if (*directive->identifier)
		map_set(&planner->named, directive->identifier, planned);
	if (action == ACTION_LINK)
		step->reads_state = step->writes_state = false;
	if (step->action == ACTION_CHECKSUM)
		step->result_types = type_name(I32);
	if (step->is_recorded) {
		plan_recorded(planner, planned);
	} else if (action == ACTION_NONE && *directive->imports) {
		add_effects(step, ANY_EFFECT);
		step->group = EVERY_GROUP;
		planner->has_unread = true;
	}
	if (compiles_module(action))
		list_module(&planner->all, step->module);
	if (compiles_module(action) && action != ACTION_VALIDATE)
		list_module(&planner->valid, step->module);
}

int main(int argc, char **argv)
{
	struct planner planner = {0};
	parse_flags(argc, argv, usage,
	            (struct flag[]){{"modules", &planner.folder, NULL},
	                            {"all", &planner.all.path, NULL},
	                            {"valid", &planner.valid.path, NULL},
	                            {0}});
	if (!planner.folder)
		die("needs --modules; try --help");

	static struct wasm_module spectest;
	wasm_read_spectest(&spectest);
	struct planned *host = add_step(&planner, (struct step){.number = SPECTEST});
	host->module = index_module(&spectest);
	register_as(&planner, "spectest", host);

	struct reader in = reader_open(NULL);
	for (struct directive directive; directive_next_action(&in, &directive);) {
		if (directive.number != planner.steps.count || directive.instance >= directive.number)
			die_at(in.name, in.line, "directives are missing or out of order");
		plan_directive(&planner, &directive);
	}

	/* A later import can join two groups, so none is known before the end. */
	for (size_t number = 1; number < planner.steps.count; number++) {
		struct planned *planned = planner.steps.at[number];
		if (planned->step.group != EVERY_GROUP)
			planned->step.group = first_of_group(planned)->step.number;
		step_print(stdout, &planned->step);
	}
	write_listing(&planner.all);
	write_listing(&planner.valid);
	close_file(stdout, "records");
	return 0;
}
