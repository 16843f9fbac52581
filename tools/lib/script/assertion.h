/* The one way from an action and the oracle's result to an assertion. */
#pragma once

#include "lib/record/result.h"
#include "lib/wasm/wasm.h"

/* Arithmetic leaves a NaN's sign and payload open; a move does not. */
enum nans { EXACT_NANS, OPEN_NANS };

/* Whether a script can expect this result. A refusal, a hang or a nameless trap is no answer. */
bool is_answer(const struct result *result);

/* Spells the values or patterns of a record as a script has them, each after a space. */
void put_patterns(struct text *out, const char *patterns, struct wasm_types types);

/*
 * The action may be a module too. One that just ends stays bare, so that ISOLATE=1 keeps its
 * effect. The types of the results are needed only to spell null references.
 */
void put_assertion(struct text *out, struct bytes action, const struct result *answer,
                   struct wasm_types types, enum nans nans);
