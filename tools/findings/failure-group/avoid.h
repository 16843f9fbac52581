/* Steers a hunt's later programs away from the bugs that are listed or found. */
#pragma once

#include "findings/failure-group/finding.h"

/* Writes records, some several times: lane shape-file cure */
void write_avoided(const struct triage *triage, finding_list findings, const char *path);
