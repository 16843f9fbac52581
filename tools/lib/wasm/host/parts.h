/* Takes parts out of a module, and renumbers what is left. */
#pragma once

#include "lib/wasm/host/module.h"

/* Each is an enum wasm_kind, or one of these. They are in the order of enum immediate. */
enum { SPACE_TYPE = KINDS, SPACE_ELEMENT, SPACE_DATA, SPACES };

/* A flag for each function, table, memory, global, tag, type and segment. */
struct parts {
	bool *has[SPACES];
};

/* Takes items out of a vector. The condition may use `i`, the place that an item had. */
#define KEEP_ITEMS(vector, is_kept)                                                                \
	do {                                                                                           \
		uint32_t left = 0;                                                                         \
		for (uint32_t i = 0; i < (vector).count; i++)                                              \
			if (is_kept)                                                                           \
				(vector).at[left++] = (vector).at[i];                                              \
		(vector).count = left;                                                                     \
	} while (0)

uint32_t count_parts(const struct wasm_module *module, uint32_t space);
/* All of them, or none. The module owns the flags. */
struct parts parts_of(struct wasm_module *module, bool has_all);
/* Adds the exports and the start function, and all that any of the parts names. */
void add_named_parts(struct wasm_module *module, struct parts parts);
/* No part that is kept may name one that is not. */
void keep_parts(struct wasm_module *module, struct parts kept);
