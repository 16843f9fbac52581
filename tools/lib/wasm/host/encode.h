/* Writes the encodings that struct cursor reads. */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/wasm.h"

#define EMIT(out, bytes) text_add(out, bytes, sizeof(bytes) - 1)

void encode_unsigned(struct text *out, uint64_t number);
void encode_sized(struct text *out, struct bytes content);

/* A vector, built an item at a time. */
struct vector {
	uint32_t count;
	struct text items;
};
/* Counts one more item, and returns where to write it. */
struct text *vector_item(struct vector *vector);
/* The type is as the binary format has it after the kind. */
void encode_import(struct vector *imports, struct wasm_import import, struct bytes type);
void encode_export(struct vector *exports, struct wasm_export export);
/* These free the vector. */
void encode_vector(struct text *out, struct vector *vector);
void encode_section(struct text *out, enum wasm_section section, struct vector *vector);
void encode_header(struct text *out);

/* The module, or NULL if it cannot be read. It lasts until exit. */
struct wasm_module *load_module(const char *folder, const char *name, struct bytes *binary);

void encode_signed(struct text *out, int64_t number);
/* What a module's section holds, to be added to. */
struct vector section_items(const struct wasm_module *module, enum wasm_section section);
/* The module with these sections in the place of its own, where not NULL. It frees the vectors. */
struct text replace_sections(struct bytes binary, struct vector *const sections[SECTION_KINDS],
                             bool drops_start);
