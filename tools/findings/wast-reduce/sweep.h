#pragma once

#include "findings/lib/excerpt.h"

/* Drops the modules, exports and parts that no action needs. */
void sweep(struct excerpt *script);
