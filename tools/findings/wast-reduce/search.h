#pragma once

#include "findings/wast-reduce/trial.h"

/* From a trial that shows a bug, to a smaller one that shows it alone. Frees the first. */
struct trial reduce(struct trial first, uint64_t most_trials);
