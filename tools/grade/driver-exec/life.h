/* One run of the driver, which has all its requests from the start. */
#pragma once

#include "grade/driver-exec/answer.h"
#include "grade/driver-exec/driver.h"

struct life {
	struct child child;
	const struct requests *requests;
	size_t answered;
	/* The time for the awaited answer is the step's, if a batch is given, or else this. */
	struct patience patience;
};

/* Dies unless the driver answers `start`: nothing under test has run yet. */
struct life life_begin(const struct driver *driver, const struct requests *requests);
/* False if the driver ends, or takes longer than the batch's step may. */
bool await_run(struct life *life, struct batch *batch, struct answer *answer);
/* The same, within the limits of a compiler. */
bool await_compilation(struct life *life, double seconds, struct answer *answer);
/* Stops the driver. If it had ended by itself, says how, with its last words; otherwise NULL. */
char *life_end(struct life *life);
