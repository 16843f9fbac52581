/*
 * What `effects` gives, as words in the place of values:
 *
 *   call:env.log(5,7)  output:hi%0a  memory:0x403=01ff  rest:DIGEST  size:65536
 */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/wasm.h"

bool is_effect(const char *word);
/* Any byte that could end a word, or that is not printable, becomes %NN. */
void put_plainly(struct text *out, struct bytes text);
/* The numbers are the tag and the value of each of host_look's notes, with spaces between. */
char *spell_effects(const struct wasm_module *module, const char *numbers, int base);
/* As in "expected 0x07 at address 0x403 (1027), got 0x05". */
void describe_first_difference(struct text *out, const char *expected, const char *got);

/* The arguments of `fill` are ADDRESS BYTES, the second in hexadecimal. The caller frees them. */
struct text bytes_to_fill(const char *arguments, uint64_t *address);
/* Those of `checksum` are {ADDRESS SIZE}. This takes the next pair, if there is one. */
bool next_range(const char **arguments, uint64_t *address, uint64_t *size);
