/* Takes a failure to its normal form, without letting it slip to another bug. */
#pragma once

#include "findings/wast-reduce/search.h"
#include "lib/record/cure.h"

struct reduction {
	struct trial trial;
	struct cure cure;
	const struct earlier_finding *reached; /* if it has turned out to be that one */
};

struct limits {
	uint64_t trials;
	bool keeps_symptom; /* even where a trap only shows that a value is wrong */
};

/* Of one that shows a bug alone under those switches. */
struct cure cure_of(const struct trial *trial, const char *switches);

/* The first trial shows a bug, and its cure is known. The findings fail in its way, with its cure.
 */
struct reduction reduce(struct reduction first, earlier_findings findings, struct limits limits);
