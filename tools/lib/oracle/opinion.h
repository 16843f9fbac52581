#pragma once

#include "lib/record/expectation.h"

/*
 * Whether an oracle's result says what is right. An engine that refuses a module may only lack a
 * feature, and one whose stack runs out may only have a small one.
 */
static inline bool says_what_is_right(struct result answer, const char *expected)
{
	if (answer.outcome == OUTCOME_PENDING || is_in_doubt(&answer))
		return false;
	return satisfies(answer, expected) || answer.outcome == OUTCOME_MISTAKE ||
	       answer.outcome == OUTCOME_ACCEPTED || answer.outcome == OUTCOME_UNLINKABLE ||
	       (is_wasm_ending(answer.outcome) && !is_exhaustion(answer));
}
