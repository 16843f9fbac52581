/* Compares one canonical result with what a script expects. */
#pragma once

#include "lib/record/result.h"
#include "lib/record/verdict.h"
#include "lib/wasm/value.h"

#define NEEDS_BOUNDS_CHECKS "it needs bounds checks, which this lane lacks"

/* Whether the expectation is one that wast-split could have written. */
bool is_expectation(const char *expected);
bool satisfies(struct result result, const char *expected);
/* Whether it would, if these bits of its first values could be anything. */
bool satisfies_but_for(struct result result, const char *expected, const struct value *open_bits,
                       size_t count);
/* It is wrong by the script, or the script may not apply. */
bool needs_opinion(struct result result, const char *expected);

bool is_exhaustion(struct result result);
bool expects_exhaustion(const char *expected);

/* The expectation that asks for this result, or NULL if none can. The caller frees it. */
char *expectation_of(struct result result);
bool results_agree(struct result result, struct result oracle);

/* How a result fails an expectation that it does not satisfy. */
enum symptom symptom_between(struct result result, const char *expected);
void describe_expectation(struct text *out, const char *expected);
void describe_result(struct text *out, struct result result);
