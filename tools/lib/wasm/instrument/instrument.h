/*
 * Changes a module so that an oracle can watch it run, or take other choices that the spec allows.
 * What it adds comes last in each index space, so no index moves.
 */
#pragma once

#include "lib/wasm/host/module.h"
#include "lib/wasm/instrument/options.h"

/* False, with the module spoilt, if its code cannot be read or typed. The map may be NULL. */
bool instrument(struct wasm_module *module, struct probes probes, struct probe_map *map);
/* The same for a binary. The text is empty on failure, and the caller frees its data. */
struct text instrumented_binary(struct bytes binary, struct probes probes);
void probe_map_free(struct probe_map *map);
