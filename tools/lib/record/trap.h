/* The kinds of trap and of link error, and the words that scripts and engines have for them. */
#pragma once

#include "lib/base/base.h"

#define UNKNOWN_IMPORT "unknown import"
#define INCOMPATIBLE_IMPORT "incompatible import type"
/* Why an oracle has no answer for a call that is meant to return. */
#define ORACLE_STACK_IS_SMALL "the oracle's call stack is exhausted"

/* A set of kinds. A message may give several, parted by '|'. Unknown words give the empty set. */
uint32_t trap_kinds(const char *message);
/* In the spec's words. */
void trap_spell(struct text *out, uint32_t kinds);
/* The kinds that meet a script's words. */
uint32_t trap_kinds_expected(const char *message);
/* The kinds that another engine may rightly give, where one has given these words. */
uint32_t trap_kinds_possible(const char *message);
/* Words for a script that every kind in the message meets: the spec's, if there is only one. */
const char *trap_wording(const char *message);
uint32_t trap_exhaustion(void);
uint32_t trap_memory_bounds(void);
