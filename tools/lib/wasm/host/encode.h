/* Writes the encodings that struct cursor reads. */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/wasm.h"

void encode_unsigned(struct text *out, uint64_t number);
void encode_signed(struct text *out, int64_t number);
void encode_sized(struct text *out, struct bytes content);

/* The module, or NULL if it cannot be read. It lasts until exit. */
struct wasm_module *load_module(const char *folder, const char *name, struct bytes *binary);
