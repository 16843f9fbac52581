/*
 * Expectations that leave some bits open, since those depend on the bits of a computed NaN:
 *
 *   i32:2143289344~0x80000000   a value, but for these bits
 *   open:0x403=7f~80            a byte of memory likewise, which need not show as changed
 *   call:env.log(5,?) output:?  any number or text in that place
 *   open:host                   any calls to the host
 */
#pragma once

#include "lib/record/value.h"

struct memory_byte {
	uint64_t address;
	uint8_t value, open_bits;
	bool is_open;
};

/* The effects of one look, taken apart. */
struct effects {
	LIST(char *) of_host;
	LIST(struct memory_byte) bytes;
	bool is_host_open;
	struct text ending; /* the memory's size, or the digest of what did not fit */
};

struct effects effects_parse(const char *words);
char *effects_spell(struct effects *effects);

/*
 * Of all the effects that the expectation allows, those nearest to what came. One that leaves no
 * effects open is copied. The caller frees it.
 */
char *nearest_effects(const char *expected, const char *got);

void spell_with_open_bits(struct text *out, struct typed_value value, struct value open_bits);
/* False if the pattern is not of that form. */
bool parse_with_open_bits(const char *pattern, struct typed_value *value, struct value *open_bits);
