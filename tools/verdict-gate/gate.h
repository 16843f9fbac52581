/* Holds a run against its baselines. */
#pragma once

#include "verdict-gate/baseline.h"

enum change_kind {
	NEW_FAILURE,
	WRONG_EXPECTATION,
	NEWLY_ACCEPTED,
	LOST_COVERAGE,
	NEW_DECLINE,
	UNLISTED_DECLINE,
	NOW_PASSES,
	NOW_OTHERWISE,
	NO_CHANGE,
};

struct change {
	enum change_kind kind;
	const struct lane *lane;
	const char *path;
	const struct row *row; /* NULL if it is gone */
	bool is_red, has_baseline;
};

/* One script's results in one lane, and what the baseline lists for them. */
struct comparison {
	const struct lane *lane;
	struct baseline *baseline;
	struct listing *listing;
	struct grading grading;
	const struct entry **matches; /* by row */
};

struct gate {
	struct run run;
	const char *folder;
	bool gates_coverage;
	LIST(struct baseline *) *baselines; /* by lane */
	LIST(struct comparison) comparisons;
	LIST(struct change) changes;
};

void gate_compare(struct gate *gate);
/* Sets the matches, and marks the entries that found a row. */
void match_rows(struct comparison *comparison);
enum change_kind change_of(const struct row *row, const struct entry *entry);
bool is_red(const struct gate *gate, enum change_kind kind);
int gate_status(const struct gate *gate);

/* Returns the exit status. Unless that is 0, it has written nothing. */
int update_baselines(struct gate *gate, const char *accept);
void write_summary(const struct gate *gate, FILE *out);
