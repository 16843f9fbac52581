/* What a module calls its functions. */
#pragma once

#include "lib/wasm/wasm.h"

/*
 * By index: the name in its name section, or else that of its first export. One that has neither
 * has no data. The names borrow the module's bytes, and the caller frees the array.
 */
struct bytes *function_names(const struct wasm_module *module);
