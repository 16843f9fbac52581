#pragma once

#include "lib/wasm/host/module.h"

/* Whether a value of the first type may stand where the second is wanted. */
bool is_subtype(struct wasm_module *module, wasm_type type, wasm_type wanted);
