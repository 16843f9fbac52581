/* Judges the directives of one script. */
#pragma once

#include "lib/base/base.h"

/* The paths of record files. All but the first may be NULL. */
struct script_inputs {
	const char *directives, *results, *oracle, *isolated;
	bool doubt_fails;
};

/* Returns whether any directive failed. */
bool judge_script(struct script_inputs inputs);
