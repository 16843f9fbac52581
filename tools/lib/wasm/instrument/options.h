/* Which probes the instrumenter is to add, and what it has added. */
#pragma once

#include "lib/base/base.h"

enum { COUNTED_GROWS = 64 };
/* The signs and payloads of computed NaNs. The patterns that follow these are pseudo-random. */
enum { NANS_AS_THEY_COME, NANS_ALL_CLEAR, NANS_ALL_SET, NANS_ALTERNATING };

/*
 * With `reports`, the module calls the functions in a table that it gains. Those that take a value
 * give it back.
 */
enum report_slot {
	SLOT_BLOCK, /* is told the number of a block that is entered; a function's first has its index
	             */
	SLOT_F32,   /* these four take the result of arithmetic, which may be a NaN */
	SLOT_F64,
	SLOT_F32X4,
	SLOT_F64X2,
	SLOT_OPEN, /* follows a relaxed instruction */
	SLOT_GROW, /* takes the value by which a memory or a table is to grow */
	SLOTS
};

/* Is the low half of a traced value whose instruction never ran. */
#define NEVER_RAN 0x5eed5eed

/* Zeroed probes change nothing. */
struct probes {
	/* Bit n refuses the nth grow that an instance runs. The last bit stands for all later ones. */
	uint64_t refused_grows;
	bool grants_zero; /* growth by nothing is never refused, nor counted */
	uint32_t nan_pattern;
	bool is_shallow;   /* the stack runs out after about a hundred calls */
	bool tears_stores; /* a vector's low half is stored before the whole, which may trap */

	/* The stack runs out after so many calls and turns of loops, so that no clock is needed. */
	uint32_t budget;
	bool reports;
	/* So many of the numbers and vectors that instructions compute are kept, each in a global. */
	uint32_t most_traced;
};

struct traced_value {
	uint32_t function, place; /* of the instruction */
	uint32_t getter;          /* a function that returns its last value */
};

/* What the probes have added. */
struct probe_map {
	uint32_t blocks, last_block, table; /* that are reported */
	LIST(struct traced_value) traced;
};
