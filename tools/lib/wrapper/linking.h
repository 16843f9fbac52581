/* Modules that let an engine link as the plan has it. */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/wasm.h"

void encode_whole_section(struct text *out, enum wasm_section section, struct bytes content);

/*
 * The host's module, with the same exports in the same order. Its functions do nothing. Few engines
 * take a table of 64 bits, so it has only one of its two tables, under both names.
 */
struct text make_spectest(bool has_table64);

/* A copy with these imports and exports, which may differ from the module's own in their names. */
struct text rename_module(struct bytes binary, const struct wasm_module *wasm,
                          const struct wasm_import *imports, const struct wasm_export *exports);
