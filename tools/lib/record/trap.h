/* The kinds of trap, and the words that scripts and engines have for them. */
#pragma once

#include "lib/base/base.h"

/* A set of kinds. A message may give several, parted by '|'. Unknown words give the empty set. */
uint32_t trap_kinds(const char *message);
/* In the spec's words. */
void trap_spell(struct text *out, uint32_t kinds);
/* The kinds that meet a script's words. */
uint32_t trap_kinds_expected(const char *message);
uint32_t trap_exhaustion(void);
uint32_t trap_memory_bounds(void);
