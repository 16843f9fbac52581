#include "lib/record/plan.h"

#include "lib/record/compiled.h"

enum step_field {
	STEP_NUMBER,
	STEP_LINE,
	STEP_ACTION,
	STEP_GROUP,
	STEP_TRAITS,
	STEP_INSTANCE,
	STEP_MODULE,
	STEP_EXPORT,
	STEP_FUNCTION,
	STEP_ARGUMENTS,
	STEP_RESULT_TYPES,
	STEP_NOTE,
	STEP_IMPORTS,
	STEP_FIELDS,
};

const char *const step_fields[] = {
    [STEP_NUMBER] = "number",        [STEP_LINE] = "line",
    [STEP_ACTION] = "action",        [STEP_GROUP] = "group",
    [STEP_TRAITS] = "traits",        [STEP_INSTANCE] = "instance",
    [STEP_MODULE] = "module",        [STEP_EXPORT] = "export",
    [STEP_FUNCTION] = "function",    [STEP_ARGUMENTS] = "arguments",
    [STEP_RESULT_TYPES] = "results", [STEP_NOTE] = "note",
    [STEP_IMPORTS] = "imports",      [STEP_FIELDS] = NULL,
};

static void print_optional(FILE *out, uint32_t number, const char *separator)
{
	if (number == WASM_NONE)
		fprintf(out, "-%s", separator);
	else
		fprintf(out, "%" PRIu32 "%s", number, separator);
}

void step_print(FILE *out, const struct step *step)
{
	fprintf(out, "%" PRIu32 "\t%" PRIu32 "\t%s\t", step->number, step->line,
	        action_names[step->action]);
	print_optional(out, step->group, "\t");
	fprintf(out, "%c%c%c%s%s%s\t%" PRIu32 "\t%s\t", step->is_assertion ? 'a' : '-',
	        step->reads_state ? 'r' : '-', step->writes_state ? 'w' : '-',
	        step->has_unknown_import ? "u" : "", step->is_recorded ? "c" : "",
	        step->stops_at_import ? "i" : "", step->instance ? step->instance->number : 0,
	        step->module);
	print_optional(out, step->export, "\t");
	print_optional(out, step->function, "\t");
	fprintf(out, "%s\t%s\t%s\t", step->arguments, step->result_types, step->note);
	for (uint32_t i = 0; i < step->import_count; i++) {
		const struct import *import = &step->imports[i];
		fprintf(out, "%" PRIu32 ":", import->provider ? import->provider->number : SPECTEST);
		print_optional(out, import->export, i + 1 < step->import_count ? " " : "");
	}
	fputc('\n', out);
}

static uint32_t optional_number(const struct reader *in, size_t field)
{
	return same(in->field[field], "-") ? WASM_NONE : record_number(in, field);
}

struct step *plan_instance(const struct plan *plan, uint64_t number)
{
	struct step *step = number && number <= plan->steps.count ? &plan->steps.at[number - 1] : NULL;
	return step && (step->action == ACTION_INSTANTIATE || step->action == ACTION_NONE) ? step
	                                                                                   : NULL;
}

static struct step *earlier_instance(const struct plan *plan, const struct step *user,
                                     uint64_t number, const char *path)
{
	struct step *instance = number < user->number ? plan_instance(plan, number) : NULL;
	if (!instance)
		die_at(path, user->number, "no instance %" PRIu64 " comes before this step", number);
	instance->is_needed = true;
	return instance;
}

/* Each import is PROVIDER:EXPORT, with - for an export that does not exist. */
static void resolve_imports(const struct plan *plan, struct step *step, const char *field,
                            const char *path)
{
	LIST(struct import) imports = {0};
	for (const char *at = field; *at; at += strspn(at, " ")) {
		char *end;
		uint64_t provider = strtoull(at, &end, 10);
		if (*end != ':')
			die_at(path, step->number, "an import is not PROVIDER:EXPORT");
		struct import import = {provider == SPECTEST ? NULL
		                                             : earlier_instance(plan, step, provider, path),
		                        end[1] == '-' ? WASM_NONE : (uint32_t)strtoul(end + 1, NULL, 10)};
		APPEND(imports, import);
		at = end + strcspn(end, " ");
	}
	step->imports = imports.at;
	step->import_count = (uint32_t)imports.count;
}

static void find_calls(const struct plan *plan, const char *path)
{
	LIST(struct step *) waiting = {0};
	FOR_EACH (step, plan->steps) {
		step->depth = (uint32_t)waiting.count;
		if (!ends_import(step->action))
			step->call = step;
		else if (waiting.count)
			step->call = waiting.at[--waiting.count];
		else
			die_at(path, step->number, "no import waits for this step");
		if (step->stops_at_import)
			APPEND(waiting, step->call);
	}
	free(waiting.at);
}

void plan_read(struct plan *plan, const char *path)
{
	struct reader in = reader_open(path);
	struct map strings = {0};
	/* Steps move while the list grows, so none can point to another before the end. */
	LIST(struct references {
		uint32_t instance;
		const char *imports;
	}) references = {0};
	while (record_next(&in, STEP_FIELDS)) {
		struct step step = {
		    .number = record_number(&in, STEP_NUMBER),
		    .line = record_number(&in, STEP_LINE),
		    .action = (enum action)RECORD_CHOICE(&in, STEP_ACTION, action_names),
		    .group = optional_number(&in, STEP_GROUP),
		    .is_assertion = strchr(in.field[STEP_TRAITS], 'a'),
		    .reads_state = strchr(in.field[STEP_TRAITS], 'r'),
		    .writes_state = strchr(in.field[STEP_TRAITS], 'w'),
		    .has_unknown_import = strchr(in.field[STEP_TRAITS], 'u'),
		    .is_recorded = strchr(in.field[STEP_TRAITS], 'c'),
		    .stops_at_import = strchr(in.field[STEP_TRAITS], 'i'),
		    .module = map_intern(&strings, in.field[STEP_MODULE]),
		    .export = optional_number(&in, STEP_EXPORT),
		    .function = optional_number(&in, STEP_FUNCTION),
		    .arguments = duplicate(in.field[STEP_ARGUMENTS]),
		    .result_types = map_intern(&strings, in.field[STEP_RESULT_TYPES]),
		    .note = map_intern(&strings, in.field[STEP_NOTE]),
		    .outcome = OUTCOME_PENDING,
		};
		if (step.number != plan->steps.count + 1 ||
		    (step.group > step.number && step.group != EVERY_GROUP))
			die_at(in.name, in.line, "steps are missing or out of order");
		APPEND(plan->steps, step);
		APPEND(references, (struct references){record_number(&in, STEP_INSTANCE),
		                                       map_intern(&strings, in.field[STEP_IMPORTS])});
	}
	for (size_t i = 0; i < references.count; i++) {
		struct step *step = &plan->steps.at[i];
		if (offers_module(step->action))
			resolve_imports(plan, step, references.at[i].imports, in.name);
		else if (references.at[i].instance || !*step->note)
			step->instance = earlier_instance(plan, step, references.at[i].instance, in.name);
	}
	free(references.at);
	find_calls(plan, in.name);
}

void plan_read_compiled(struct plan *plan, const char *path)
{
	struct reader in = reader_open(path);
	for (struct compiled_record record; compiled_next(&in, &record);) {
		struct compiled *compiled = allocate(1, sizeof *compiled);
		*compiled = (struct compiled){record.outcome, duplicate(record.words)};
		char *key = format("%s %" PRIu32, record.module, record.function);
		map_set(&plan->compiled, key, compiled);
		free(key);
	}
}

const struct compiled *plan_compiled(const struct plan *plan, const char *module, uint32_t function)
{
	char *key = format("%s %" PRIu32, module, function);
	const struct compiled *compiled = map_get(&plan->compiled, key);
	free(key);
	return compiled;
}
