/* What wasm-opt must be told of a module. */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/wasm.h"

/* Its names for the features that the module uses, with spaces between. No release has them all. */
char *features_of(const struct wasm_module *module);
/* Whether a reference can get into or out of it. */
bool passes_references(const struct wasm_module *module);
