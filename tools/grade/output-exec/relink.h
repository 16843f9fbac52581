/* Points the steps of a plan at an optimiser's output, whose imports and exports may have moved. */
#pragma once

#include "lib/record/plan.h"
#include "lib/record/result.h"

struct relinked {
	struct step *steps; /* in order from number 1 */
	/* By the number of a step: its result if it is not to be run, or else OUTCOME_PENDING. */
	struct result *settled;
	bool has_moved_stand_ins;
};

/* The plan has the records of what was compiled. The other two are folders. */
struct relinked relink_plan(const struct plan *plan, const char *inputs, const char *outputs);
