#pragma once

#include "findings/wast-reduce/trial.h"

/* Whether the compiler is to blame for what became of the trial's last directive. */
bool shows_bug(const struct trial *trial);

/* From a trial that shows a bug, to a smaller one that shows it alone. Frees the first. */
struct trial reduce(struct trial first, uint64_t most_trials);
