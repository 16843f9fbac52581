/*
 * The one model of a module. Code stays as its bytes, and so keeps every shape that it had. This
 * folder reads it, and is shared with the code that runs on the target; host/ types, edits and
 * writes it.
 */
#pragma once

#include "lib/wasm/effect.h"
#include "lib/wasm/instruction.h"

#define WASM_VECTOR(type)                                                                          \
	struct {                                                                                       \
		type *at;                                                                                  \
		uint32_t count, capacity;                                                                  \
	}
#define WASM_NONE UINT32_MAX
enum { WASM_PAGE = 65536 };

enum wasm_section {
	SECTION_CUSTOM,
	SECTION_TYPE,
	SECTION_IMPORT,
	SECTION_FUNCTION,
	SECTION_TABLE,
	SECTION_MEMORY,
	SECTION_GLOBAL,
	SECTION_EXPORT,
	SECTION_START,
	SECTION_ELEMENT,
	SECTION_CODE,
	SECTION_DATA,
	SECTION_DATA_COUNT,
	SECTION_TAG,
	SECTION_KINDS,
};

enum wasm_kind { KIND_FUNCTION, KIND_TABLE, KIND_MEMORY, KIND_GLOBAL, KIND_TAG, KINDS };

struct wasm_types {
	enum value_type *at; /* enough for passing values about */
	uint32_t count;
	wasm_type *exact;
};

struct wasm_field {
	wasm_type type;
	bool is_mutable;
};

/* A defined type: a function's signature, a struct or an array. */
struct wasm_signature {
	bool is_function, is_array;
	struct wasm_types params, results;
	WASM_VECTOR(struct wasm_field) fields;
	bool is_open;        /* to subtypes */
	wasm_type supertype; /* a reference to it, or 0 */
};

struct wasm_locals {
	uint32_t count;
	wasm_type type;
};

/* A function, table, memory, global or tag, imported or defined. Each uses the fields it needs. */
struct wasm_entity {
	uint32_t import; /* its place among the imports, or WASM_NONE */
	uint32_t signature;
	WASM_VECTOR(struct wasm_locals) locals; /* without the parameters */
	enum value_type type;
	wasm_type exact_type;
	bool is_mutable;
	bool is_64, is_shared, has_page_size, has_byte_pages;
	uint64_t minimum, maximum; /* UINT64_MAX for no maximum */
	bool has_greatest_maximum; /* so UINT64_MAX is one after all */
	struct bytes code;         /* a function's body past its locals, or an initial value */
};

struct wasm_import {
	struct bytes module, name;
	enum wasm_kind kind;
	uint32_t index;
};

struct wasm_export {
	struct bytes name;
	enum wasm_kind kind;
	uint32_t index;
};

struct wasm_segment {
	bool is_active, is_declared; /* if neither, it is passive */
	bool names_target;           /* even if that is the first */
	uint32_t target;             /* the memory or table of an active one */
	struct bytes offset;         /* an expression */
	struct bytes data;
	WASM_VECTOR(uint32_t) functions; /* WASM_NONE for an element that is no ref.func */
	/* Unless this is 0, the elements are those expressions. */
	wasm_type type;
	WASM_VECTOR(struct bytes) expressions;
};

struct wasm_group {
	uint32_t first, count;
};

struct wasm_custom {
	struct bytes content; /* with its name */
	enum wasm_section after;
};

struct wasm_module {
	WASM_VECTOR(struct wasm_signature) signatures;
	WASM_VECTOR(struct wasm_group) recursive_groups;
	WASM_VECTOR(struct wasm_import) imports;
	WASM_VECTOR(struct wasm_entity) entities[KINDS];
	WASM_VECTOR(struct wasm_export) exports;
	WASM_VECTOR(struct wasm_segment) elements, data;
	uint32_t start; /* or WASM_NONE */
	WASM_VECTOR(struct wasm_custom) customs;

	struct bytes sections[SECTION_KINDS];  /* as they were read */
	uint32_t sections_read;                /* a bit for each, since one may be there and empty */
	bool has_unread_bytes;                 /* at the end of a section, so it is malformed */
	WASM_VECTOR(uint32_t) canonical_types; /* see host/subtype.c */
	struct wasm_block {
		struct wasm_block *next;
		uint64_t data[];
	} * blocks; /* all that it owns */
};

/* The codes of the binary format, which the reader and the writer share. */
enum {
	FORM_TABLE_WITH_VALUE = 0x40,
	FORM_RECURSIVE = 0x4e,
	FORM_SUB_FINAL = 0x4f,
	FORM_SUB = 0x50,
	FORM_ARRAY = 0x5e,
	FORM_STRUCT = 0x5f,
	FORM_FUNCTION = 0x60,
};
enum { LIMITS_MAXIMUM = 1, LIMITS_SHARED = 2, LIMITS_64 = 4, LIMITS_PAGE_SIZE = 8 };
enum { SEGMENT_INACTIVE = 1, SEGMENT_NAMES_TARGET = 2, SEGMENT_OF_EXPRESSIONS = 4 };
extern const enum wasm_section wasm_section_of_kind[KINDS];

/*
 * The module borrows the binary. It is not validated, but every index is in range, other than those
 * in code and in reference types.
 */
bool wasm_read(struct bytes binary, struct wasm_module *module);

/* Zeroed memory that the module owns. */
void *wasm_allocate(struct wasm_module *module, size_t count, size_t size);
void *wasm_make_room(struct wasm_module *module, void *items, uint32_t count, uint32_t *capacity,
                     size_t size);
/* Gives the index of the new item. */
#define WASM_APPEND(module, vector, ...)                                                           \
	((vector).at = wasm_make_room(module, (vector).at, (vector).count, &(vector).capacity,         \
	                              sizeof *(vector).at),                                            \
	 (vector).at[(vector).count] = __VA_ARGS__, (vector).count++)

/* A reference becomes the top of its hierarchy. */
enum value_type wasm_top_type(const struct wasm_module *module, wasm_type type);

static inline const struct wasm_entity *wasm_entity(const struct wasm_module *module,
                                                    enum wasm_kind kind, uint32_t index)
{
	return &module->entities[kind].at[index];
}

static inline const struct wasm_signature *wasm_signature_of(const struct wasm_module *module,
                                                             uint32_t function)
{
	return &module->signatures.at[wasm_entity(module, KIND_FUNCTION, function)->signature];
}

bool wasm_same_signature(const struct wasm_signature *a, const struct wasm_signature *b);

/* For each function, what it and all that it calls may do. */
uint8_t *wasm_effects(const struct wasm_module *module);

/* What the testsuite expects to import from "spectest". Its functions have no bodies. */
void wasm_read_spectest(struct wasm_module *module);
