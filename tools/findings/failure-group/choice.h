/* A hunt may fail far more programs than it could reduce. This picks the ones to spend time on. */
#pragma once

#include "findings/failure-group/finding.h"

/* Takes up again the turns in the file, each of which is records: case turn */
void repeat_turns(struct triage *triage, const char *path);
/* Between rounds: reduces the few cases that are most likely to show another bug. */
void take_turn(struct triage *triage, const char *path);
/* At the end: goes on until no case is left, or there is a new finding and turns bring no more. */
void take_last_turns(struct triage *triage, const char *path);
