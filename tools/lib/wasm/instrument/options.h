/* Which probes the instrumenter is to add, and what it has added. */
#pragma once

#include "lib/base/base.h"

enum { COUNTED_GROWS = 64 };
/* The signs and payloads of computed NaNs. The patterns that follow these are pseudo-random. */
enum { NANS_AS_THEY_COME, NANS_ALL_CLEAR, NANS_ALL_SET, NANS_ALTERNATING };

/* Bits of the global `events`. */
enum { EVENT_GAVE_UP = 1, EVENT_OPEN_RESULT = 2 };
enum { MARKS_IN_A_GLOBAL = 64 };
/* A random size could take gigabytes, so growth is dear. */
enum { FUEL_OF_NEW_PAGE = 50000 };

/* Is the low half of a traced value whose instruction never ran. */
#define NEVER_RAN 0x5eed5eed

/* Zeroed probes change nothing. */
struct probes {
	/* Bit n refuses the nth grow that an instance runs. The last bit stands for all later ones. */
	uint64_t refused_grows;
	/* Growth by nothing, or of a table, is never refused, nor counted. */
	bool grants_zero, grants_tables;
	uint32_t nan_pattern;
	bool is_shallow;   /* the stack runs out after about a hundred calls */
	bool tears_stores; /* a vector's low half is stored before the whole, which may trap */

	/* The stack runs out after so many calls and turns of loops, so that no clock is needed. */
	uint32_t budget;
	bool is_unreachable_when_spent; /* so it traps in that way instead */
	uint32_t most_depth;            /* the stack runs out after about so many calls within calls */
	/* A finer measure of work. When it is spent, the code notes that it gave up, and traps. */
	uint64_t fuel;
	bool marks_blocks, notes_open_results, hides_pages;
	/* So many of the numbers and vectors that instructions compute are kept, each in a global. */
	uint32_t most_traced;
};

struct traced_value {
	uint32_t function, place; /* of the instruction */
	uint32_t getter;          /* a function that returns its last value */
};

/* Blocks are numbered through the module. The first of a function is its entry. */
struct function_blocks {
	uint32_t function, first, count;
};

/* What the probes have added. */
struct probe_map {
	uint32_t blocks;
	LIST(struct function_blocks) functions;
	LIST(uint32_t) marks;  /* globals of type i64, with the lowest bit first */
	uint32_t fuel, events; /* globals of type i64: what is left, and what has happened */
	uint32_t depth; /* a global of type i32, in which a call that trapped may have left a count */
	LIST(uint32_t) hidden_pages; /* a global for each memory, of the type of its addresses */
	LIST(struct traced_value) traced;
};
