/* WASI for a command with one argument, no environment, no files and a clock that stands still. */
#include "lib/wasm/stand-in.h"
#include "lib/wasm/wasm.h"

enum { BAD_FILE = 8, NOT_IMPLEMENTED = 52, IS_A_PIPE = 70 };

/* clang-format off */
static const struct {
	const char *name;
	uint32_t params;
	struct recipe recipe;
} functions[] = {
	{"args_sizes_get", 2, {DEED_NONE, 0, 2, {{0, 0, 1}, {1, 0, 8}}}},
	{"args_get", 2, {DEED_ARGUMENTS, 0, 2, {{1, 0, 0x676f7270}, {1, 4, 0x006d6172}}}}, /* "program" */
	{"environ_sizes_get", 2, {DEED_NONE, 0, 2, {{0, 0, 0}, {1, 0, 0}}}},
	{"environ_get", 2, {.deed = DEED_NONE}},
	{"clock_time_get", 3, {DEED_NONE, 0, 2, {{2, 0, 0xa7640000}, {2, 4, 0x0de0b6b3}}}}, /* 10^18 ns */
	{"clock_res_get", 2, {DEED_NONE, 0, 2, {{1, 0, 1000}, {1, 4, 0}}}},
	{"random_get", 2, {.deed = DEED_RANDOM}},
	{"fd_write", 4, {.deed = DEED_WRITE}},
	{"fd_read", 4, {DEED_NONE, 0, 1, {{3, 0, 0}}}},
	/* A terminal that can be read and written. */
	{"fd_fdstat_get", 2, {DEED_NONE, 0, 6, {{1, 0, 2}, {1, 4, 0}, {1, 8, 0x42}, {1, 12, 0}, {1, 16, 0}, {1, 20, 0}}}},
	{"fd_seek", 4, {.deed = DEED_NONE, .result = IS_A_PIPE}},
	{"fd_close", 1, {.deed = DEED_NONE}},
	{"fd_prestat_get", 2, {.deed = DEED_NONE, .result = BAD_FILE}},
	{"sched_yield", 0, {.deed = DEED_NONE}},
	{"proc_exit", 1, {.deed = DEED_EXIT}},
};
/* clang-format on */

/* Only clock_time_get and fd_seek take an i64, and no store is aimed by it. */
static bool has_wasi_types(struct wasm_types params, const struct recipe *recipe)
{
	for (uint32_t i = 0; i < params.count; i++)
		if (params.at[i] != I32 && (i != 1 || params.count < 3 || recipe->deed != DEED_NONE))
			return false;
	return true;
}

const struct recipe *wasm_recipe_of(const struct wasm_module *module, uint32_t import)
{
	static const struct recipe plain = {.deed = DEED_COUNT},
	                           lacking = {.deed = DEED_NONE, .result = NOT_IMPLEMENTED};
	const struct wasm_import *own = &module->imports.at[import];
	if (!bytes_are(own->module, "wasi_snapshot_preview1") &&
	    !bytes_are(own->module, "wasi_unstable"))
		return &plain;
	struct wasm_types params = wasm_signature_of(module, own->index)->params;
	for (size_t i = 0; i < COUNT(functions); i++)
		if (bytes_are(own->name, functions[i].name) && params.count == functions[i].params &&
		    has_wasi_types(params, &functions[i].recipe))
			return &functions[i].recipe;
	return &lacking;
}
