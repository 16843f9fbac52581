#include "grade/output-exec/relink.h"

#include "lib/wasm/host/module.h"
#include "lib/wasm/stand-in.h"

/* A module, and what the optimiser made of it. */
struct pair {
	const struct wasm_module *input, *output;
	uint32_t *exports; /* for each of the input's, its place in the output */
	uint32_t *imports; /* for each of the output's, its place in the input */
	struct result fault;
};

struct relinker {
	const struct plan *plan;
	const char *inputs, *outputs;
	struct map pairs;
	const struct pair **pair_of; /* by the number of an instantiation */
	struct relinked relinked;
};

static struct result fault(const char *words)
{
	return (struct result){.outcome = OUTCOME_REFUSED, .detail = words};
}

/* As far as a caller must know them. An optimiser may refine the type of a reference. */
static bool are_alike(const struct pair *pair, enum wasm_kind kind, uint32_t before, uint32_t after)
{
	if (kind == KIND_FUNCTION)
		return wasm_same_signature(wasm_signature_of(pair->input, before),
		                           wasm_signature_of(pair->output, after));
	return wasm_entity(pair->input, kind, before)->type ==
	       wasm_entity(pair->output, kind, after)->type;
}

static void match_exports(struct pair *pair)
{
	struct map by_name = {0};
	FOR_EACH (export, pair->output->exports) {
		char *name = escape(export->name);
		map_set(&by_name, name, export);
		free(name);
	}
	pair->exports = allocate(pair->input->exports.count, sizeof *pair->exports);
	FOR_EACH (export, pair->input->exports) {
		char *name = escape(export->name);
		const struct wasm_export *kept = map_get(&by_name, name);
		if (!kept)
			pair->fault = fault(format("the output has lost the export \"%s\"", name));
		else if (kept->kind != export->kind ||
		         !are_alike(pair, export->kind, export->index, kept->index))
			pair->fault = fault(format("the output gives the export \"%s\" another type", name));
		else
			pair->exports[export - pair->input->exports.at] =
			    (uint32_t)(kept - pair->output->exports.at);
		free(name);
	}
	map_free(&by_name);
}

static uint32_t place_in_input(const struct pair *pair, const struct wasm_import *import)
{
	FOR_EACH (old, pair->input->imports)
		if (bytes_equal(old->name, import->name) && bytes_equal(old->module, import->module) &&
		    old->kind == import->kind && are_alike(pair, old->kind, old->index, import->index))
			return (uint32_t)(old - pair->input->imports.at);
	return WASM_NONE;
}

static void match_imports(struct pair *pair)
{
	pair->imports = allocate(pair->output->imports.count, sizeof *pair->imports);
	for (uint32_t i = 0; i < pair->output->imports.count; i++) {
		const struct wasm_import *import = &pair->output->imports.at[i];
		pair->imports[i] = place_in_input(pair, import);
		if (pair->imports[i] == WASM_NONE)
			pair->fault =
			    fault(format("the output has an import \"%s\" \"%s\" that the input lacks",
			                 escape(import->module), escape(import->name)));
	}
}

static void read_output(struct pair *pair, const char *folder, const char *name)
{
	char *path = format("%s/%s.wasm", folder, name);
	struct bytes binary = {0};
	pair->output = file_exists(path) ? load_module(folder, name, &binary) : NULL;
	free(path);
	if (pair->output) {
		match_imports(pair);
		match_exports(pair);
	} else if (binary.size < 4 || memcmp(binary.data, "\0asm", 4)) {
		pair->fault = fault("the optimiser wrote no binary module");
	} else {
		pair->fault = fault("the output cannot be decoded");
		pair->fault.doubt = "the output may use a proposal that wastgate does not know";
	}
}

static const struct pair *pair_named(struct relinker *relinker, const char *name)
{
	struct pair *pair = map_get(&relinker->pairs, name);
	if (pair)
		return pair;
	map_set(&relinker->pairs, name, pair = allocate(1, sizeof *pair));
	const struct compiled *compiled = plan_compiled(relinker->plan, name, WASM_NONE);
	if (!compiled)
		die("no record says what the optimiser made of module %s", name);
	pair->input = load_module(relinker->inputs, name, NULL);
	pair->fault.outcome = OUTCOME_PENDING;
	if (compiled->outcome != OUTCOME_ACCEPTED)
		pair->fault = (struct result){.outcome = compiled->outcome, .detail = compiled->words};
	else if (!pair->input)
		pair->fault = (struct result){.outcome = OUTCOME_UNSUPPORTED,
		                              .detail = "wastgate cannot read this module's encoding"};
	else
		read_output(pair, relinker->outputs, name);
	return pair;
}

static bool is_settled(const struct relinker *relinker, const struct step *step)
{
	return step && relinker->relinked.settled[step->number].outcome != OUTCOME_PENDING;
}

static void settle(struct relinker *relinker, struct step *step, struct result result)
{
	result.number = step->number;
	relinker->relinked.settled[step->number] = result;
	step->note = "skipped there is no output to run";
	step->module = "";
}

static void inherit(struct relinker *relinker, struct step *step, const struct step *instance)
{
	struct result result = relinker->relinked.settled[instance->number];
	if (!is_untried(result.outcome))
		result =
		    (struct result){.outcome = OUTCOME_SKIPPED, .detail = "it could not be instantiated"};
	result.cause = CAUSE_MODULE;
	result.cause_line = result.cause_line ? result.cause_line : instance->line;
	settle(relinker, step, result);
}

static void relink_imports(struct relinker *relinker, struct step *step, const struct pair *pair)
{
	struct import *imports = allocate(pair->output->imports.count, sizeof *imports);
	for (uint32_t i = 0; i < pair->output->imports.count; i++) {
		struct import *import =
		    memcpy(&imports[i], &step->imports[pair->imports[i]], sizeof *import);
		const struct pair *provider =
		    import->provider ? relinker->pair_of[import->provider->number] : NULL;
		if (import->export == STAND_IN)
			relinker->relinked.has_moved_stand_ins |= pair->imports[i] != i;
		else if (provider && import->export != WASM_NONE)
			import->export = provider->exports[import->export];
	}
	step->imports = imports;
	step->import_count = pair->output->imports.count;
}

static void relink_module(struct relinker *relinker, struct step *step)
{
	const struct pair *pair = pair_named(relinker, step->module);
	if (pair->fault.outcome != OUTCOME_PENDING)
		settle(relinker, step, pair->fault);
	for (uint32_t i = 0; i < step->import_count && !is_settled(relinker, step); i++)
		if (is_settled(relinker, step->imports[i].provider))
			inherit(relinker, step, step->imports[i].provider);
	if (step->action != ACTION_INSTANTIATE || is_settled(relinker, step))
		return;
	relinker->pair_of[step->number] = pair;
	relink_imports(relinker, step, pair);
}

static void relink_action(struct relinker *relinker, struct step *step)
{
	const struct pair *pair = relinker->pair_of[step->instance->number];
	if (is_settled(relinker, step->instance))
		inherit(relinker, step, step->instance);
	if (!pair || step->export == WASM_NONE)
		return;
	step->export = pair->exports[step->export];
	if (step->function != WASM_NONE)
		step->function = pair->output->exports.at[step->export].index;
}

static struct result skipped(const char *reason)
{
	return (struct result){.outcome = OUTCOME_SKIPPED, .detail = reason};
}

struct relinked relink_plan(const struct plan *plan, const char *inputs, const char *outputs)
{
	size_t count = plan->steps.count;
	static struct relinker relinker;
	relinker = (struct relinker){plan, inputs, outputs,
	                             .pair_of = allocate(count + 1, sizeof(struct pair *)),
	                             .relinked = {allocate(count + 1, sizeof(struct step)),
	                                          allocate(count + 1, sizeof(struct result)), false}};
	for (size_t i = 0; i < count; i++) {
		struct step *step = memcpy(&relinker.relinked.steps[i], &plan->steps.at[i], sizeof *step);
		relinker.relinked.settled[step->number].outcome = OUTCOME_PENDING;
		if (step->action == ACTION_VALIDATE)
			settle(&relinker, step, skipped("an optimiser is given only valid modules"));
		else if (step->action == ACTION_LINK)
			settle(&relinker, step, skipped("matching imports is left to the engine"));
		else if (*step->module)
			relink_module(&relinker, step);
		else if (step->instance)
			relink_action(&relinker, step);
	}
	return relinker.relinked;
}
