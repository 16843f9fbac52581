/* Gathers what is needed to put each step to WABT. */
#include "blame/oracle-exec/oracle.h"
#include "lib/base/record.h"
#include "lib/wasm/host/encode.h"
#include "lib/wasm/stand-in.h"

struct loaded {
	struct bytes binary;
	const struct wasm_module *wasm;
};

static void prepare_module(struct task *task, struct map *modules, const char *folder)
{
	const struct step *step = task->step;
	struct loaded *module = map_get(modules, step->module);
	if (!module) {
		module = allocate(1, sizeof *module);
		module->wasm = load_module(folder, step->module, &module->binary);
		map_set(modules, step->module, module);
	}
	task->wasm = module->wasm;
	task->unit.name = format("%" PRIu32, step->number);
	if (module->wasm && step->import_count)
		task->unit.binary = relink(module->binary, module->wasm, step);
	else
		text_add(&task->unit.binary, module->binary.data, module->binary.size);
	if (module->wasm && step->is_needed)
		task->is_wrapped = allocate(module->wasm->exports.count, sizeof *task->is_wrapped);
}

static void prepare_action(struct task *task, struct task *instance)
{
	task->instance = instance;
	if (task->step->export >= instance->wasm->exports.count)
		die("step %" PRIu32 " names no export of its module", task->step->number);
	struct wasm_types params = export_signature(instance->wasm, task->step->export).params;
	if (wrap_arguments(params, task->step->arguments, PRINTS_NUMBERS, &task->arguments) == FITS)
		instance->is_wrapped[task->step->export] = true;
	else
		task->step->note = "mistake the arguments do not fit the function's parameters";
}

static void read_intent(struct task *task, const struct directive *directive)
{
	static const char *const failures[] = {"trap", "exhaustion", "refused", "exception",
	                                       "unlinkable"};
	char *copy = duplicate(directive->expected), *rest = copy;
	const char *expectation = next_word(&rest, ' ');
	task->is_to_return = !expectation || find_name(expectation, failures, COUNT(failures)) < 0;
	task->is_to_decode = !same(directive->keyword, "assert_malformed");
	free(copy);
}

struct task *make_tasks(struct plan *plan, const char *modules, const char *directives)
{
	static struct map loaded;
	struct task *tasks = allocate(plan->steps.count + 1, sizeof *tasks);
	struct reader in = reader_open(directives);
	FOR_EACH (step, plan->steps) {
		struct task *task = &tasks[step->number];
		task->step = step;
		if (!*step->note && offers_module(step->action))
			prepare_module(task, &loaded, modules);
		bool acts = step->action == ACTION_INVOKE || step->action == ACTION_GET;
		if (!*step->note && acts && tasks[step->instance->number].wasm)
			prepare_action(task, &tasks[step->instance->number]);

		for (uint32_t i = 0; task->wasm && i < step->import_count; i++)
			if (step->imports[i].export == STAND_IN)
				give_host(task);
		if (!*step->note && is_host_action(step->action) && tasks[step->instance->number].wasm)
			give_host(task->instance = &tasks[step->instance->number]);
		if (!*step->note && ends_import(step->action))
			task->instance = &tasks[step->instance->number];
		struct directive directive;
		if (!directive_next(&in, &directive) || directive.number != step->number)
			die_at(in.name, in.line, "directive %" PRIu32 " is missing", step->number);
		read_intent(task, &directive);
	}
	reader_end(&in);
	FOR_EACH (step, plan->steps)
		if (step->is_recorded && tasks[step->number].hosts[0].name)
			tasks[step->number].hosts[2].binary = make_waiting_imports(&tasks[step->number]);
	note_what_cannot_be_played(plan, tasks);
	return tasks;
}
