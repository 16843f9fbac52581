/* Names for a finding. */
#pragma once

#include "findings/failure-group/finding.h"

/* What goes wrong, what it needs and where, as in "i64.clz gives the wrong value on RV32". */
char *title_of(const struct finding *finding);
/* For its files. Another finding may want it too. */
char *stem_of(const struct finding *finding);
