/*
 * The recorder runs a copy of a module that tells it what the code touches. What is added comes
 * last in each index space, so no index moves. The copy calls the recorder through a table of
 * hooks.
 */
#pragma once

#include "lib/base/json.h"
#include "lib/wasm/host/module.h"

/* Memory is watched in lines of this many bits of address. */
enum { LINE_BITS = 8, LINE_SIZE = 1 << LINE_BITS };
enum access { READS = 1, WRITES_TOO };

/* The places in the table of hooks. instance.cjs fills them in this order. */
enum hook {
	HOOK_MEMORY,     /* address size access */
	HOOK_TABLE,      /* table start count access */
	HOOK_IS_FOREIGN, /* table index signature: is this call's target someone else's function? */
	HOOK_ENTER,      /* function: it is being called from outside */
	HOOK_SEGMENT,    /* table start count, where the table -1 is the memory */
	/* One for each signature follows. It makes the call that a hook has just been told of. */
	FIRST_CALL_HOOK
};

/* An entity is open if the module imports or exports it. */
bool is_open(const struct wasm_module *module, enum wasm_kind kind, uint32_t index);
/* Whether JavaScript can pass all of its values, and a script can name them. */
bool is_plain(const struct wasm_signature *signature);

/* describe.c */
json_t *describe(const struct wasm_module *module);
/* Why the module cannot be watched, or NULL. */
const char *obstacle_in(const struct wasm_module *module);

/* hooks.c. The module exports each hook under its place. */
struct text make_hooks(const struct wasm_module *watched);
uint32_t signature_of_hook(struct wasm_module *module, enum hook hook);

/* rewrite.c */
void add_watching(struct wasm_module *module);
