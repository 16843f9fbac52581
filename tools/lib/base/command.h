#pragma once

#include "lib/base/base.h"

/* Waits for the command's end, and keeps what it wrote to each stream. True if its status is 0. */
bool run_to_end(char *const *command, struct text *output, struct text *errors);
