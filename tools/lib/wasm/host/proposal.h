/* The names of the proposals, and which of them a module uses. */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/host/proposal-set.h"
#include "lib/wasm/wasm.h"

/* As WABT's flags have them, where it has a flag. */
extern const char *const proposal_names[PROPOSALS];

uint32_t proposals_used_by(const struct wasm_module *module);
