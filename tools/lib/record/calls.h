/*
 * What became known as the script for a module was written. Each string is a field, with its
 * escapes. The records are:
 *
 *   calls     script file made-up|own COUNTS... change
 *   uncalled  script export why
 *   bare-trap script line export how
 */
#pragma once

#include "lib/base/record.h"

/* All but the last are 0 for the user's own calls. What is reached here was reached on the oracle.
 */
enum call_count {
	COUNT_OF_CALLS,
	COUNT_OF_FUNCTIONS,
	COUNT_OF_FUNCTIONS_REACHED,
	COUNT_OF_BLOCKS,
	COUNT_OF_BLOCKS_REACHED,
	COUNT_OF_ENDLESS,
	COUNT_OF_OPEN,
	COUNT_OF_CALLS_PER_LOOK,
	COUNT_OF_MEMORIES,
	CALL_COUNTS,
};
static const char *const call_count_names[] = {
    "calls",   "functions", "functions_reached", "blocks",   "blocks_reached",
    "endless", "open",      "calls_per_look",    "memories",
};

struct calls_record {
	const char *script, *file; /* the name of its folder, and of its copy in OUT/programs */
	bool are_made_up;
	uint32_t counts[CALL_COUNTS];
	const char *change; /* how the compiler's module differs from the user's, if it does */
};

/* An export for which no call was made up. */
struct uncalled_record {
	const char *script, *export, *why;
};

/* A call with no expectation, which did not return on the oracle. */
struct bare_trap_record {
	const char *script;
	uint32_t line;
	const char *export, *how;
};

/* Of the reader's current record, with strings that last. */
struct calls_record calls_read(const struct reader *in);
struct uncalled_record uncalled_read(const struct reader *in);
struct bare_trap_record bare_trap_read(const struct reader *in);

void calls_write(FILE *out, const struct calls_record *calls);
void uncalled_write(FILE *out, struct uncalled_record uncalled);
void bare_trap_write(FILE *out, struct bare_trap_record trap);
