#pragma once

#include "lib/base/base.h"
#include "lib/record/outcome.h"
#include "lib/wasm/wasm.h"

/* Why a function or a module cannot be run. Without words, it can. */
struct obstacle {
	enum outcome outcome;
	const char *words;
};

/* output.c. A file that is no ELF file is left for the link to complain of. */
struct output {
	bool is_object;
	char *unknown_part; /* a section or a symbol that the embedder would ignore, or NULL */
};
struct output inspect_output(const char *path);

/*
 * reach.c. Gives each function that has no obstacle that of a function which it can reach. There is
 * one more obstacle than functions, for the tables.
 */
void spread_obstacles(const struct wasm_module *module, struct obstacle *obstacles);
/* Whether its own code names a memory, a table or a global. */
bool uses_state(const struct wasm_entity *function);
