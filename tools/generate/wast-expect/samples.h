/* Finds what is open in a result, from runs in which computed NaNs had other signs and payloads. */
#pragma once

#include "lib/record/result.h"

/* One run. */
struct sample {
	struct reader results;
	struct result result; /* of the directive in hand */
	struct text memory;   /* as its looks have shown it */
};
typedef LIST(struct sample) sample_list;

/*
 * What to expect of a directive that returned in every sample, as patterns with spaces between.
 * NULL if none can allow them all. Every look at effects must come here, in its order.
 */
char *pattern_of_samples(sample_list samples);
