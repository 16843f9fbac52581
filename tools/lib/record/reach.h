/*
 * How much of a module its generated calls reach, on the oracle. The record is:
 *
 *   reach script file COUNTS... unreached change
 */
#pragma once

#include "lib/base/record.h"

enum reach_count {
	REACH_CALLS,
	REACH_FUNCTIONS,
	REACH_FUNCTIONS_REACHED,
	REACH_BLOCKS,
	REACH_BLOCKS_REACHED,
	REACH_ENDLESS,
	REACH_OPEN,
	REACH_COUNTS,
};
static const char *const reach_names[] = {
    "calls", "functions", "functions_reached", "blocks", "blocks_reached", "endless", "open",
};

/* Each string is a field, with its escapes. */
struct reach {
	const char *script, *file; /* the name of its folder, and of its copy in OUT/programs */
	uint32_t counts[REACH_COUNTS];
	const char *unreached; /* the exports that no call reaches */
	const char *change;    /* how the compiler's module differs from the user's, if it does */
};

/* Of the reader's current record, with strings that last. */
struct reach reach_read(const struct reader *in);
void reach_write(FILE *out, const struct reach *reach);
