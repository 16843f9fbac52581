/* What the modules of this folder, and the host's side of them, have in common. */
#pragma once

#include "lib/wasm/host/module.h"
#include "lib/wrapper/wrapper.h"

/* Whether a parameter of this type can be given one of the host's references. */
static inline bool takes_hosts(wasm_type type)
{
	return nullable(type) == EXTERNREF || nullable(type) == ANYREF;
}

/* Whether a result of this type comes with an externref. */
static inline bool gives_host(enum value_type type, enum wrapper_style style)
{
	return (type == EXTERNREF || type == ANYREF) && style != RETURNS_NUMBERS;
}

/* Of a reference that is not null, until a test says more. */
static inline enum reference_kind kind_of_type(enum value_type type)
{
	static const enum reference_kind kinds[] = {
	    [FUNCREF] = REF_FUNC, [EXTERNREF] = REF_EXTERN, [EXNREF] = REF_EXN, [ANYREF] = REF_HOST};
	return kinds[type];
}

static inline uint32_t words_in(wasm_type type)
{
	return type == V128 ? 2 : 1;
}

/* A new module that borrows the other's types, at the same indices, so that typed references match.
 */
struct wasm_module *module_with_types_of(const struct wasm_module *other);
uint32_t import_function(struct wasm_module *module, const char *from, const char *name,
                         struct type_list params, struct type_list results);
void export_by_number(struct wasm_module *module, uint32_t number, uint32_t function);
/* Frees the module. */
struct text module_finish(struct wasm_module *module);

/* Leaves the bits of a local as an i64. Of a vector it leaves the half that `word` says. */
void put_word_of(struct text *code, uint32_t local, wasm_type type, uint32_t word);
/* Makes a number or a vector from the i64 in a local. A vector's high half is in `second`. */
void put_value_from(struct text *code, wasm_type type, uint32_t local, uint32_t second);
