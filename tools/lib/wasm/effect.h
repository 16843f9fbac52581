/* What code may do to an instance's state. Shared with the code that runs on the target. */
#pragma once

enum effect {
	READS_STATE = 1, /* a memory, a table, a mutable global or the heap */
	WRITES_STATE = 2,
	USES_MEMORY = 4,
	CALLS_INDIRECTLY = 8,
	/* So that the element segments no longer say what an indirect call reaches. */
	MOVES_FUNCTIONS = 16,
	ANY_EFFECT = 31,
};
