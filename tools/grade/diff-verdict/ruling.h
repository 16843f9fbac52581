/* The verdict on one directive, and whose fault a failure is. */
#pragma once

#include "lib/record/expectation.h"

/* The last two have OUTCOME_PENDING if they were not asked for. */
struct evidence {
	const char *expected;
	struct result result, oracle, isolated;
};

/* Fills all but the fields that name the directive. The strings last until the next call. */
struct verdict_record rule_on(struct evidence evidence);
