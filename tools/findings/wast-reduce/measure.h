/* How large a script is, and what it is made of. */
#pragma once

#include "findings/wast-reduce/draft.h"
#include "lib/record/shape.h"

/* Every edit that is kept makes this less, so a reduction ends. */
uint64_t cost_of(const struct excerpt *script);

struct shape shape_of(const struct excerpt *script);
/* The traits, and the types of parameters. An edit that brought in another might meet another bug.
 */
char *constructs_of(const struct excerpt *script);

bool is_constant(const struct operation *operation);
/* Of the type ANYREF if it is not a number's or a vector's. */
struct typed_value value_of_constant(struct wasm_instruction instruction);
/* The bits of 0, 1, 2 and -1. */
enum { PLAIN_NUMBERS = 4 };
uint64_t plain_number(enum value_type type, uint32_t index);
/* The accesses with the signature of this one that are to be preferred to it. NULL past the last.
 */
const struct operation *plainer_access(const struct operation *access, uint32_t index);
bool have_same_signature(const struct operation *a, const struct operation *b);
