#pragma once

#include "findings/lib/excerpt.h"

/* Drops the modules, exports and parts that no action needs. */
void sweep(struct excerpt *script);
/* A directive of a script with only what its code can need. If it is a module, that stays whole. */
struct excerpt cut_and_sweep(const char *folder, uint64_t number, bool keeps_all);
