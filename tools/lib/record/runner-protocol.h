/*
 * What passes between jit-exec and the runner, which is the half of it that runs on the target.
 *
 * A job is its size in four bytes, then LEB128 numbers and sized runs of bytes:
 *
 *   job          nonce  wants-registers  instance-count  image  { size  step }
 *   image        address  bytes  count { offset  size  access }  count { offset  size }
 *   step         operation  flags  ...
 *   instantiate  group  recorded-as  binary  own-image  count { name  address  size }  { provider
 * export } invoke, get  instance  export  { low  high } fill         instance  address  bytes
 *   effects      instance
 *   checksum     instance  { address  size }
 *   resume       { low  high }
 *   abort, throw
 *
 * An image lists its segments, and then the runs of it that are instructions.
 * Symbols are sorted by name. Instances count from 1 in the order of the job, and 0 is spectest.
 * An instance of a recording is recorded as the number of its step, and any other as 0.
 *
 * The runner answers with lines of "@@", a letter for the report, its text and a checksum. That is
 * seeded by the nonce and the step, so nothing else on the console can pass for an answer.
 */
#pragma once

#include "lib/record/outcome.h"

#include <stdint.h>

enum operation {
	JOB_INSTANTIATE,
	JOB_INVOKE,
	JOB_GET,
	JOB_FILL,
	JOB_EFFECTS,
	JOB_CHECKSUM,
	/* These end the call of an import. */
	JOB_RESUME,
	JOB_ABORT,
	JOB_THROW,
};
enum { STEP_IS_ISOLATED = 1, STEP_ENDS_GROUP = 2 };
enum { MAY_WRITE = 1, MAY_EXECUTE = 2 };

/* elf-scope leaves room for a fence on each side of an object's data, which it marks by symbols. */
enum { FENCE_SIZE = 128 };
#define FENCED_SYMBOL ".fenced"

/* Any outcome is a report too. */
enum report {
	REPORT_READY = OUTCOME_PENDING,
	REPORT_REGISTERS,      /* comes before the step's outcome */
	REPORT_TRY_AFRESH,     /* the runner is short of room, or has gone wrong itself */
	REPORT_NO_CODE,        /* for the function with this index */
	REPORT_MISSING_SYMBOL, /* at this address */
	REPORT_IMPORT,         /* an instance of a recording calls this import, with these values */
	REPORTS,
};

#define REPORT_MARK "@@"
enum { FIRST_REPORT_LETTER = 'A', CHECKSUM_DIGITS = 6 };

static inline uint32_t checksum_add(uint32_t checksum, uint32_t item)
{
	checksum = (checksum ^ item) * 0x01000193;
	return checksum ^ checksum >> 15;
}

static inline char checksum_digit(uint32_t checksum, uint32_t position)
{
	return (char)('a' + (checksum >> 4 * position & 15));
}
