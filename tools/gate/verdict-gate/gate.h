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
	enum change *changes;      /* by pair */
	const struct reach *reach; /* or NULL */
	struct reach_change {
		enum change change;
		const char *detail;
	} of_reach;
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
	int least_reach; /* in percent, or -1 if it is not set */
	module_list modules;
	LIST(struct gated_lane) lanes;
};

void gate_compare(struct gate *gate);
bool is_red(const struct gate *gate, enum change change);
int gate_status(const struct gate *gate);

/* reach.c. The first is false for NULL, and the second is for a comparison that has a reach. */
bool is_measured(const struct reach *reach);
struct reach_change change_of_reach(const struct gate *gate, const struct comparison *comparison,
                                    size_t lane);

/* Waits until no other update is at work on the folder, and keeps others out until exit. */
void lock_baselines(const char *folder);
/* Returns the exit status. Unless that is 0, it has written nothing. */
int update_baselines(struct gate *gate, const char *accept);
