#pragma once

#include "findings/lib/excerpt.h"

/* A bug may need an import or a global that nothing uses, if only for the indices of the others. */
enum thoroughness { NOTHING, ONLY_CODE, EVERYTHING };

/* Drops the modules, exports and parts that no action needs. */
void sweep(struct excerpt *script, enum thoroughness thoroughness);
/* Everything, unless the last entry is a module, which no action says anything of. */
void sweep_for_action(struct excerpt *script);
