/* The modules that a driver is given, and where their imports come from. */
#include "grade/driver-exec/driver.h"
#include "lib/wasm/host/encode.h"
#include "lib/wasm/stand-in.h"
#include "lib/wrapper/linking.h"

void find_instances(struct driver *driver, const struct plan *plan)
{
	static struct map modules;
	driver->instances = allocate(plan->steps.count + 1, sizeof *driver->instances);
	FOR_EACH (step, plan->steps) {
		if (step->action == ACTION_EFFECTS && step->instance)
			driver->instances[step->instance->number].has_host = true;
		for (uint32_t i = 0; i < step->import_count; i++)
			driver->instances[step->number].has_host |= step->imports[i].export == STAND_IN;
		if (!links_imports(step->action) || *step->note)
			continue;
		struct module *module = map_get(&modules, step->module);
		if (!module) {
			module = allocate(1, sizeof *module);
			module->wasm = load_module(driver->modules, step->module, &module->binary);
			map_set(&modules, step->module, module);
		}
		if (!module->wasm || module->wasm->imports.count != step->import_count)
			die("step %" PRIu32 " does not list its module's imports", step->number);
		driver->instances[step->number].module = module;
	}
}

/* The script's instances have the numbers of their steps, and ours come after. */
uint32_t spectest_number(const struct plan *plan, bool has_table64)
{
	return has_table64 ? (uint32_t)plan->steps.count + 1 : SPECTEST;
}

uint32_t wrapper_number(const struct plan *plan, const struct step *instance)
{
	return (uint32_t)plan->steps.count + 1 + instance->number;
}

static struct bytes name_of(uint32_t number)
{
	return bytes_of(format("%" PRIu32, number));
}

/* Each export is named by its place, and each import by its link. */
static struct text name_by_numbers(struct bytes binary, const struct offer *offer)
{
	struct wasm_module wasm;
	if (!wasm_read(binary, &wasm))
		die("cannot read the module of instance %" PRIu32, offer->instance);
	for (uint32_t i = 0; i < wasm.imports.count; i++) {
		bool is_provided = i < offer->imports.count;
		struct wasm_import *import = &wasm.imports.at[i];
		import->module = is_provided ? name_of(offer->imports.at[i].instance) : bytes_of("none");
		import->name = is_provided ? name_of(offer->imports.at[i].export) : import->name;
	}
	for (uint32_t i = 0; i < wasm.exports.count; i++)
		wasm.exports.at[i].name = name_of(i);
	return rename_module(binary, &wasm, wasm.imports.at, wasm.exports.at);
}

/* Returns the path. */
static char *write_module(const struct driver *driver, const char *name, struct bytes binary,
                          const struct offer *offer)
{
	char *path = format("%s/%s.wasm", driver->scratch, name);
	struct text renamed = driver->links_by_name ? name_by_numbers(binary, offer) : (struct text){0};
	write_file(path, renamed.data ? text_bytes(&renamed) : binary);
	free(renamed.data);
	return path;
}

struct offer offer_spectest(const struct driver *driver, const struct plan *plan, bool has_table64)
{
	static char *paths[2];
	struct offer offer = {.instance = spectest_number(plan, has_table64)};
	if (!paths[has_table64]) {
		struct text binary = make_spectest(has_table64);
		paths[has_table64] = write_module(driver, has_table64 ? "spectest64" : "spectest",
		                                  text_bytes(&binary), &offer);
		free(binary.data);
	}
	offer.path = paths[has_table64];
	return offer;
}

static uint32_t export_named(const struct wasm_module *wasm, struct bytes name)
{
	for (uint32_t i = 0; i < wasm->exports.count; i++)
		if (bytes_equal(wasm->exports.at[i].name, name))
			return i;
	return WASM_NONE;
}

static struct link link_to_spectest(const struct plan *plan, const struct wasm_import *import)
{
	static struct wasm_module spectest;
	if (!spectest.exports.count)
		wasm_read_spectest(&spectest);
	bool exists = bytes_are(import->module, "spectest");
	return (struct link){spectest_number(plan, bytes_are(import->name, "table64")),
	                     exists ? export_named(&spectest, import->name) : WASM_NONE};
}

/* The plan has no export for an import of the wrong type, but that is the engine's to find. */
static struct link link_of(const struct driver *driver, const struct plan *plan,
                           struct import planned, const struct wasm_import *import)
{
	if (!planned.provider)
		return link_to_spectest(plan, import);
	const struct module *provider = driver->instances[planned.provider->number].module;
	if (planned.export == WASM_NONE && provider)
		planned.export = export_named(provider->wasm, import->name);
	return (struct link){planned.provider->number, planned.export};
}

struct offer offer_module(const struct driver *driver, const struct plan *plan,
                          const struct step *step)
{
	struct instance *instance = &driver->instances[step->number];
	struct offer offer = {.instance = step->number};
	for (uint32_t i = 0; instance->module && i < step->import_count; i++) {
		struct link link =
		    step->imports[i].export == STAND_IN
		        ? (struct link){host_number(plan, step), i}
		        : link_of(driver, plan, step->imports[i], &instance->module->wasm->imports.at[i]);
		if (link.export == WASM_NONE)
			break;
		APPEND(offer.imports, link);
	}
	if (!instance->path && instance->module && driver->links_by_name) {
		char *name = format("%" PRIu32, step->number);
		instance->path = write_module(driver, name, instance->module->binary, &offer);
		free(name);
	} else if (!instance->path) {
		instance->path = format("%s/%s.wasm", driver->modules, step->module);
	}
	offer.path = instance->path;
	return offer;
}

struct offer offer_wrapper(const struct driver *driver, const struct plan *plan,
                           const struct step *step)
{
	struct instance *instance = &driver->instances[step->number];
	const struct wasm_module *wasm = instance->module->wasm;
	struct offer offer = {.instance = wrapper_number(plan, step)};
	for (uint32_t i = 0; i < wasm->exports.count; i++)
		if (instance->is_wrapped[i]) {
			instance->wrapper_exports[i] = (uint32_t)offer.imports.count;
			APPEND(offer.imports, (struct link){step->number, i});
		}
	if (!instance->wrapper_path) {
		struct text binary = make_wrapper(wasm, "wrapped", instance->is_wrapped, style_of(driver));
		char *name = format("%" PRIu32 ".wrapper", step->number);
		instance->wrapper_path = write_module(driver, name, text_bytes(&binary), &offer);
		free(name);
		free(binary.data);
	}
	offer.path = instance->wrapper_path;
	return offer;
}
