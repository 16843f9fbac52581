#include "grade/driver-exec/driver.h"

#include "lib/wasm/host/encode.h"
#include "lib/wasm/stand-in.h"

struct instance *instance_of(const struct driver *driver, const struct step *step)
{
	return &driver->instances[(step->instance ? step->instance : step)->number];
}

uint32_t number_of(const struct driver *driver, enum role role, const struct step *instance)
{
	return role * (driver->step_count + 1) + instance->number;
}

uint32_t spectest_number(const struct driver *driver, bool has_table64)
{
	return has_table64 ? driver->step_count + 1 : SPECTEST;
}

uint32_t number_count(const struct driver *driver)
{
	return SPECTEST_MODULE * (driver->step_count + 1);
}

bool passes_all(const struct driver *driver, struct wasm_types types)
{
	FOR_EACH (type, types)
		if (!driver->passes[*type])
			return false;
	return true;
}

enum wrapper_style style_of(const struct driver *driver)
{
	return driver->passes[EXTERNREF] ? RETURNS_ALL : RETURNS_NUMBERS;
}

/* A request names a reference only by its hierarchy, which is too little for an import to match. */
static bool takes_as_import(const struct driver *driver, struct wasm_types types)
{
	FOR_EACH (type, types)
		if (*type > V128 && !driver->is_compiled_beforehand)
			return false;
	return passes_all(driver, types);
}

static uint32_t export_of_first_memory(const struct wasm_module *wasm)
{
	FOR_EACH (export, wasm->exports)
		if (export->kind == KIND_MEMORY && export->index == 0)
			return (uint32_t)(export - wasm->exports.at);
	return WASM_NONE;
}

/*
 * An engine gives a memory only as an export, and only once the start function has ended. So where
 * stand-ins need the memory, it is exported, and so is the start function, for us to call.
 */
static void plan_memory_access(const struct driver *driver, struct step *step)
{
	struct instance *instance = instance_of(driver, step);
	const struct wasm_module *wasm = instance->module->wasm;
	uint32_t next_export = wasm->exports.count;
	if (instance->memory_export == WASM_NONE && driver->is_compiled_beforehand)
		step->note = note_of(OUTCOME_UNSUPPORTED, "WASI needs the module to export its memory");
	else if (instance->memory_export == WASM_NONE)
		instance->memory_export = next_export++;
	if (wasm->start != WASM_NONE && !driver->is_compiled_beforehand)
		instance->start_export = next_export;
}

static void plan_stand_ins(const struct driver *driver, struct step *step)
{
	struct instance *instance = instance_of(driver, step);
	const struct wasm_module *wasm = instance->module->wasm;
	bool uses_wasi = false;
	for (uint32_t i = 0; i < step->import_count; i++) {
		if (step->imports[i].export != STAND_IN)
			continue;
		instance->has_host = true;
		uses_wasi |= !step->is_recorded && stub_of(wasm, i) >= STUB_WASI;
		const struct wasm_signature *signature = wasm_signature_of(wasm, wasm->imports.at[i].index);
		if (takes_as_import(driver, signature->params) &&
		    takes_as_import(driver, signature->results))
			continue;
		if (!instance->is_converted)
			instance->is_converted = allocate(step->import_count, sizeof(bool));
		instance->is_converted[i] = true;
	}
	if (uses_wasi && wasm->entities[KIND_MEMORY].count)
		plan_memory_access(driver, step);
}

static const struct module *module_of(const struct driver *driver, const struct step *step)
{
	static struct map modules;
	struct module *module = map_get(&modules, step->module);
	if (!module) {
		module = allocate(1, sizeof *module);
		module->wasm = load_module(driver->modules, step->module, &module->binary);
		map_set(&modules, step->module, module);
	}
	if (!module->wasm || module->wasm->imports.count != step->import_count)
		die("step %" PRIu32 " does not list its module's imports", step->number);
	return module;
}

void find_instances(struct driver *driver, struct plan *plan)
{
	driver->step_count = (uint32_t)plan->steps.count;
	driver->instances = allocate(plan->steps.count + 1, sizeof *driver->instances);
	FOR_EACH (step, plan->steps) {
		struct instance *instance = instance_of(driver, step);
		instance->has_host |= is_host_action(step->action);
		if (!links_imports(step->action) || *step->note)
			continue;
		instance->module = module_of(driver, step);
		instance->memory_export = export_of_first_memory(instance->module->wasm);
		instance->start_export = WASM_NONE;
		plan_stand_ins(driver, step);
	}
}
