/* What a lane's verdicts say about WebAssembly's features, given what each directive needs. */
#pragma once

#include "gate/verdict-gate/run.h"

#include <jansson.h>

/* For each feature, the lane's assertions on it by verdict. */
json_t *describe_features(const struct run *run, size_t lane);

/*
 * Adds two keys to each of the lane's causes of clean declines: `alone`, the assertions that need
 * nothing else that the lane has not been seen to run, and `behind`, what the others need.
 */
void estimate_gains(const struct run *run, size_t lane, json_t *causes);
