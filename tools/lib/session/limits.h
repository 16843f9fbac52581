/* How long each step may take, so that a script full of hangs ends soon and slow code passes. */
#pragma once

#include "lib/base/child.h"
#include "lib/record/plan.h"

struct limits {
	/* From SESSION_FLAGS. */
	const char *timeout, *timer;
	bool advises, prints_times;

	const struct plan *plan;
	double *own_seconds, *oracle_seconds; /* by the number of the step */
	uint32_t hangs;
	struct hang_tally {
		uint32_t full_waits;
		struct map functions;
	} timed, untimed; /* by whether the oracle's time for the step is known */
};

void limits_start(struct limits *limits, const struct plan *plan);
double limits_seconds_for(const struct limits *limits, const struct step *step,
                          const struct child *engine);
void limits_note_hang(struct limits *limits, const struct step *step);
/* An oracle does not cut its limits, since it must be right. It stops trying instead. */
bool limits_forbid(const struct limits *limits, const struct step *step);
void limits_print_times(const struct limits *limits, FILE *out);
