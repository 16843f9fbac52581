#include "grade/driver-exec/offer.h"

#include "lib/wasm/host/encode.h"
#include "lib/wasm/stand-in.h"
#include "lib/wrapper/linking.h"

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

struct offer offer_spectest(const struct driver *driver, bool has_table64)
{
	static char *paths[2];
	struct offer offer = {.instance = spectest_number(driver, has_table64)};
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

/* Writes a module for this instance, and frees it. */
static char *write_for_instance(const struct driver *driver, struct text binary,
                                const struct offer *offer)
{
	char *name = format("%" PRIu32, offer->instance);
	char *path = write_module(driver, name, text_bytes(&binary), offer);
	free(name);
	free(binary.data);
	return path;
}

static bool gains_memory_export(const struct instance *instance)
{
	return instance->memory_export == instance->module->wasm->exports.count;
}

static struct text with_exports_for_host(const struct instance *instance)
{
	const struct wasm_module *wasm = instance->module->wasm;
	struct vector exports = section_items(wasm, SECTION_EXPORT);
	if (gains_memory_export(instance))
		encode_export(&exports, (struct wasm_export){bytes_of("wastgate: memory"), KIND_MEMORY, 0});
	if (instance->start_export != WASM_NONE)
		encode_export(&exports, (struct wasm_export){bytes_of("wastgate: start"), KIND_FUNCTION,
		                                             wasm->start});
	return replace_sections(instance->module->binary,
	                        (struct vector *[SECTION_KINDS]){[SECTION_EXPORT] = &exports},
	                        instance->start_export != WASM_NONE);
}

static char *path_of_module(const struct driver *driver, const struct step *step,
                            const struct offer *offer)
{
	const struct instance *instance = instance_of(driver, step);
	if (instance->module && (gains_memory_export(instance) || instance->start_export != WASM_NONE))
		return write_for_instance(driver, with_exports_for_host(instance), offer);
	if (!instance->module || !driver->links_by_name)
		return format("%s/%s.wasm", driver->modules, step->module);
	struct text copy = {0};
	text_add(&copy, instance->module->binary.data, instance->module->binary.size);
	return write_for_instance(driver, copy, offer);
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
		instance->paths[WRAPPER_MODULE] = write_for_instance(
		    driver, make_wrapper(wasm, "wrapped", instance->is_wrapped, style_of(driver)), &offer);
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
		    write_for_instance(driver,
		                       make_stand_ins(instance->module->wasm, "host",
		                                      instance->is_converted, PASSES_ALL_WORDS),
		                       &offer);
	offer.path = instance->paths[STAND_IN_MODULE];
	return offer;
}
