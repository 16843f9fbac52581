/* How large a script is, and which of two instructions is the plainer. */
#pragma once

#include "findings/lib/draft.h"

/* Every edit that is kept makes this less, so a reduction ends. */
uint64_t cost_of(const struct excerpt *script);

/* The bits of 0, 1, 2 and -1. */
enum { PLAIN_NUMBERS = 4 };
uint64_t plain_number(enum value_type type, uint32_t index);
/* The accesses with the signature of this one that are to be preferred to it. NULL past the last.
 */
const struct operation *plainer_access(const struct operation *access, uint32_t index);
bool have_same_signature(const struct operation *a, const struct operation *b);
