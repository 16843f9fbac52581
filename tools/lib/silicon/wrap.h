/* Wraps what a corpus runner printed as JSON that is bound to its manifest. */
#pragma once

#include <stdbool.h>

struct wrapping {
	const char *manifest, *raw, *side, *engine, *out;
	bool seed;
};

void wrap_results(struct wrapping job);
