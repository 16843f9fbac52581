/*
 * Which blocks of a module the calls of one script reached, as one lane ran them. Each string is a
 * field, with its escapes. The records follow the script's verdicts:
 *
 *   reach    module marks gap
 *   function index size blocks name     for each that the module defines
 *   export   function name              for each that it exports
 */
#pragma once

#include "lib/base/record.h"

/* The copy of a module that is measured exports its marks with a number, and its events. */
#define MARKS_EXPORT "wastgate.marks."
#define EVENTS_EXPORT "wastgate.events"

struct reach_function {
	uint32_t index, size, blocks; /* the size is in bytes of code */
	const char *name;
};

struct reach_export {
	uint32_t function;
	const char *name;
};

struct reach {
	const char *module; /* the name of its binary, which is a digest */
	/* A digit for each four blocks, with the lowest bit first. Those past the end are clear. */
	struct text marks;
	const char *gap; /* why more may have been reached than is marked, or empty */
	LIST(struct reach_function) functions; /* whose blocks follow one another in the marks */
	LIST(struct reach_export) exports;
};

uint64_t count_marks(const struct reach *reach, uint64_t first_block, uint64_t blocks);
void join_marks(struct reach *reach, const struct reach *other);
/* For the next 64 blocks. */
void add_marks(struct reach *reach, uint64_t bits);

/* Of the reader's current record, with strings that last. */
struct reach reach_read(const struct reader *in);
/* Adds the current record, which is of a function or an export. */
void reach_read_part(const struct reader *in, struct reach *reach);
/* All three kinds. */
void reach_write(FILE *out, const struct reach *reach);
