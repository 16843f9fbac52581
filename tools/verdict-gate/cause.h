/* Names a likely cause, so that rows which share one can be counted together. */
#pragma once

#include "verdict-gate/run.h"

/* The caller frees the name. */
char *cause_of(const struct row *row, const char *path);
