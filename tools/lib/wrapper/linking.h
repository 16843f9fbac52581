/* Modules that let an engine link as the plan has it. */
#pragma once

#include "lib/wasm/host/module.h"

/*
 * The host's module, with the same exports in the same order. Its functions do nothing. Few engines
 * take a table of 64 bits, so it has only one of its two tables, under both names.
 */
struct text make_spectest(bool has_table64);

/*
 * Writes and frees a module whose imports, exports or start function have been edited. Its other
 * sections keep the bytes of the original, since an engine's decoder is under test too.
 */
struct text write_relinked(struct wasm_module *module, struct bytes original);
