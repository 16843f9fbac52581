/* An oracle is believed on a proposal only once it has passed a trial of it. */
#pragma once

#include "lib/record/plan.h"
#include "lib/wasm/host/proposal.h"

#define BELIEF_USAGE                                                                               \
	"  --trial FILE         the engine's verdicts on trial.wast. A module that uses a proposal\n"  \
	"                       on which it did not pass them all is unsupported\n"

/* The proposals that those verdicts bear out. Without a file, every one. */
uint32_t believed_proposals(const char *trial_verdicts);
/* Gives a note to each step whose module uses any other. */
void withhold_modules(struct plan *plan, const char *modules, uint32_t believed);
