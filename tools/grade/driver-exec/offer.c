#include "grade/driver-exec/offer.h"

#include "lib/wasm/stand-in.h"
#include "lib/wrapper/linking.h"

static struct bytes name_of(struct wasm_module *module, uint32_t number)
{
	char name[sizeof "4294967295"];
	snprintf(name, sizeof name, "%" PRIu32, number);
	return module_keep(module, bytes_of(name));
}

/* Each export is named by its place, and each import by its link. */
static void name_by_numbers(struct wasm_module *module, const struct offer *offer)
{
	for (uint32_t i = 0; i < module->imports.count; i++) {
		bool is_provided = i < offer->imports.count;
		struct wasm_import *import = &module->imports.at[i];
		import->module =
		    is_provided ? name_of(module, offer->imports.at[i].instance) : bytes_of("none");
		import->name = is_provided ? name_of(module, offer->imports.at[i].export) : import->name;
	}
	for (uint32_t i = 0; i < module->exports.count; i++)
		module->exports.at[i].name = name_of(module, i);
}

/* Frees the module, which is an edit of the original, and returns the path. With no name, the
 * instance's number serves. */
static char *write_module(const struct driver *driver, const char *name, struct wasm_module *module,
                          struct bytes original, const struct offer *offer)
{
	if (!module)
		die("cannot read the module of instance %" PRIu32, offer->instance);
	if (driver->links_by_name)
		name_by_numbers(module, offer);
	char *path = name ? format("%s/%s.wasm", driver->scratch, name)
	                  : format("%s/%" PRIu32 ".wasm", driver->scratch, offer->instance);
	struct text binary = write_relinked(module, original);
	write_file(path, text_bytes(&binary));
	free(binary.data);
	return path;
}

/* The same for a binary of our own, which it frees. */
static char *write_own_module(const struct driver *driver, const char *name, struct text binary,
                              const struct offer *offer)
{
	char *path =
	    write_module(driver, name, module_read(text_bytes(&binary)), text_bytes(&binary), offer);
	free(binary.data);
	return path;
}

struct offer offer_spectest(const struct driver *driver, bool has_table64)
{
	static char *paths[2];
	struct offer offer = {.instance = spectest_number(driver, has_table64)};
	if (!paths[has_table64])
		paths[has_table64] = write_own_module(driver, has_table64 ? "spectest64" : "spectest",
		                                      make_spectest(has_table64), &offer);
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

static struct link link_to_spectest(const struct driver *driver, const struct wasm_import *import)
{
	static struct wasm_module spectest;
	if (!spectest.exports.count)
		wasm_read_spectest(&spectest);
	bool exists = bytes_are(import->module, "spectest");
	return (struct link){spectest_number(driver, bytes_are(import->name, "table64")),
	                     exists ? export_named(&spectest, import->name) : WASM_NONE};
}

/* The plan has no export for an import of the wrong type, but that is the engine's to find. */
static struct link link_of(const struct driver *driver, struct import planned,
                           const struct wasm_import *import)
{
	if (!planned.provider)
		return link_to_spectest(driver, import);
	const struct module *provider = driver->instances[planned.provider->number].module;
	if (planned.export == WASM_NONE && provider)
		planned.export = export_named(provider->wasm, import->name);
	return (struct link){planned.provider->number, planned.export};
}

static char *path_of_module(const struct driver *driver, const struct step *step,
                            const struct offer *offer)
{
	const struct instance *instance = instance_of(driver, step);
	const struct module *original = instance->module;
	bool exports_memory = original && instance->memory_export == original->wasm->exports.count,
	     exports_start = original && instance->start_export != WASM_NONE;
	if (!original || !(driver->links_by_name || exports_memory || exports_start))
		return format("%s/%s.wasm", driver->modules, step->module);

	struct wasm_module *module = module_read(original->binary);
	if (exports_memory)
		add_export(module, bytes_of("wastgate: memory"), KIND_MEMORY, 0);
	if (exports_start) {
		add_export(module, bytes_of("wastgate: start"), KIND_FUNCTION, module->start);
		module->start = WASM_NONE;
	}
	return write_module(driver, NULL, module, original->binary, offer);
}

struct offer offer_module(const struct driver *driver, const struct step *step)
{
	struct instance *instance = instance_of(driver, step);
	struct offer offer = {.instance = step->number};
	for (uint32_t i = 0, converted = 0; instance->module && i < step->import_count; i++) {
		struct link link = {number_of(driver, HOST_MODULE, step), i};
		if (step->imports[i].export != STAND_IN)
			link = link_of(driver, step->imports[i], &instance->module->wasm->imports.at[i]);
		else if (instance->is_converted && instance->is_converted[i])
			link = (struct link){number_of(driver, STAND_IN_MODULE, step), converted++};
		if (link.export == WASM_NONE)
			break;
		APPEND(offer.imports, link);
	}
	if (!instance->paths[SCRIPT_MODULE])
		instance->paths[SCRIPT_MODULE] = path_of_module(driver, step, &offer);
	offer.path = instance->paths[SCRIPT_MODULE];
	return offer;
}

struct offer offer_wrapper(const struct driver *driver, const struct step *step)
{
	struct instance *instance = instance_of(driver, step);
	const struct wasm_module *wasm = instance->module->wasm;
	struct offer offer = {.instance = number_of(driver, WRAPPER_MODULE, step)};
	for (uint32_t i = 0; i < wasm->exports.count; i++)
		if (instance->is_wrapped[i]) {
			instance->wrapper_exports[i] = (uint32_t)offer.imports.count;
			APPEND(offer.imports, (struct link){step->number, i});
		}
	if (!instance->paths[WRAPPER_MODULE])
		instance->paths[WRAPPER_MODULE] = write_own_module(
		    driver, NULL, make_wrapper(wasm, "wrapped", instance->is_wrapped, style_of(driver)),
		    &offer);
	offer.path = instance->paths[WRAPPER_MODULE];
	return offer;
}

struct offer offer_stand_ins(const struct driver *driver, const struct step *step)
{
	struct instance *instance = instance_of(driver, step);
	struct offer offer = {.instance = number_of(driver, STAND_IN_MODULE, step)};
	for (uint32_t i = 0; i < step->import_count; i++)
		if (instance->is_converted[i])
			APPEND(offer.imports, (struct link){number_of(driver, HOST_MODULE, step), i});
	if (!instance->paths[STAND_IN_MODULE])
		instance->paths[STAND_IN_MODULE] =
		    write_own_module(driver, NULL,
		                     make_stand_ins(instance->module->wasm, "host", instance->is_converted,
		                                    PASSES_ALL_WORDS),
		                     &offer);
	offer.path = instance->paths[STAND_IN_MODULE];
	return offer;
}
