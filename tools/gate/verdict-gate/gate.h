/* Holds a run against its baselines. */
#pragma once

#include "gate/verdict-gate/change.h"

/* One script's results in one lane, and what the baseline lists for them. */
struct comparison {
	const struct script *script; /* NULL if it is gone */
	const char *path;
	struct baseline *baseline;
	struct listing *listing;
	struct pairs pairs;
	enum change *changes; /* by pair */
};

static inline bool compares_a_program(const struct comparison *comparison)
{
	return comparison->script && comparison->script->is.is_program;
}

struct gated_lane {
	const struct lane *lane;
	struct baseline *baselines[FAMILIES]; /* NULL for a family that is not in the run */
	LIST(struct comparison) comparisons;
};

struct gate {
	struct run run;
	const char *folder;
	bool gates_coverage;
	LIST(struct gated_lane) lanes;
};

void gate_compare(struct gate *gate);
bool is_red(const struct gate *gate, enum change change);
int gate_status(const struct gate *gate);

/* Waits until no other update is at work on the folder, and keeps others out until exit. */
void lock_baselines(const char *folder);
/* Returns the exit status. Unless that is 0, it has written nothing. */
int update_baselines(struct gate *gate, const char *accept);
