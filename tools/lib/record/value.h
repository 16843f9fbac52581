/*
 * The one spelling of values in records:
 *
 *   i32:287  i64:18446744073709551615  f32:0x7fc00000  f64:0x8000000000000000
 *   v128:0x<32 digits, last lane first>  ref:null  ref:func  ref:extern:5
 */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/value.h"

struct typed_value {
	enum value_type type; /* ANYREF for every reference */
	struct value bits;
};

const char *type_name(enum value_type type);
/* Also takes numbers in hexadecimal, signed, or with junk above their width. */
bool value_parse(const char *text, struct typed_value *value);
void value_spell(struct text *out, struct typed_value value);

/* The 32 or 64 bits of a vector that start at this bit. */
uint64_t lane_at(struct value vector, uint32_t shift, bool is_double);
/* The spec's two classes. Wasm leaves the sign of a computed NaN open, so neither looks at it. */
bool is_canonical_nan(uint64_t bits, bool is_double);
bool is_arithmetic_nan(uint64_t bits, bool is_double);
bool is_nan(uint64_t bits, bool is_double);
