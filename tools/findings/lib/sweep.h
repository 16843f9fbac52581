#pragma once

#include "findings/lib/excerpt.h"

/* Drops the modules, exports and parts that no action needs. */
void sweep(struct excerpt *script);
/* The same, unless the last entry is a module, which no action says anything of. */
void sweep_for_action(struct excerpt *script);
