/*
 * Each import is pointed at the instance that the plan chose for it. Engines differ on what a
 * second `register` of a name does, and on which bytes the name may hold.
 */
#include "lib/wrapper/linking.h"
#include "blame/oracle-exec/oracle.h"
#include "lib/wasm/stand-in.h"

struct unit make_marker(void)
{
	struct wasm_module *module = module_new();
	struct wasm_entity print = {.signature = add_signature(module, TYPES(I32), NO_TYPES)};
	add_export(
	    module, bytes_of("mark"), KIND_FUNCTION,
	    add_import(module, bytes_of("spectest"), bytes_of("print_i32"), KIND_FUNCTION, print));
	struct unit unit = {.name = "marker", .binary = module_write(module)};
	module_free(module);
	return unit;
}

/* WABT's own functions would print among our results, and its globals may be out of date. */
static bool is_replaced(enum wasm_kind kind)
{
	return kind == KIND_FUNCTION || kind == KIND_GLOBAL;
}

struct unit make_silent_spectest(void)
{
	return (struct unit){.name = "silent", .binary = make_spectest(false)};
}

static char *provider_name(const struct wasm_import *import, const struct step *provider)
{
	if (provider)
		return format("%" PRIu32, provider->number);
	if (!bytes_are(import->module, "spectest"))
		return duplicate("unregistered");
	return duplicate(is_replaced(import->kind) ? "silent" : "spectest");
}

struct text relink(struct bytes binary, const struct wasm_module *wasm, const struct step *step)
{
	if (wasm->imports.count != step->import_count)
		die("step %" PRIu32 " does not list its module's imports", step->number);
	struct wasm_module *module = module_read(binary);
	struct wasm_import *imports = module->imports.at;
	for (uint32_t i = 0; i < wasm->imports.count; i++) {
		imports[i].module = bytes_of(provider_name(&imports[i], step->imports[i].provider));
		if (step->imports[i].export == STAND_IN) {
			imports[i].module = bytes_of(format("stand-ins%" PRIu32, step->number));
			imports[i].name = bytes_of(format("%" PRIu32, i));
		}
	}
	return write_relinked(module, binary);
}
