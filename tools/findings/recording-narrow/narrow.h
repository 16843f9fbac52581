/*
 * Finds the function at fault in one step of a recording. The module is given *events*: each entry
 * of a function, exit, turn of a loop, store and return from a call. Each adds to a digest, and
 * every so many call an import, the *checkpoint*, whose result says how many to let pass next. The
 * call of a function in which the lane's digest first leaves the oracle's is then traced, and built
 * anew alone.
 */
#pragma once

#include "lib/wasm/host/module.h"

#define CHECKPOINT_MODULE "wastgate"
#define CHECKPOINT_NAME "checkpoint"
#define ARM "wastgate: arm" /* takes the number of events before the first checkpoint */
#define READ_TRACE                                                                                 \
	"wastgate: trace" /* takes a place in the trace, and gives the words from there */
enum { WORDS_PER_READ = 16, MOST_TRACE_PAGES = 256 };

/* One call of a function. They are numbered from 1 as they begin, and 0 is none. */
struct activation {
	uint32_t function;
	uint64_t number;
};

/*
 * A word of the trace has its kind in the top byte. A byte's has its address and then its value
 * below that. Any other is followed by a word with its value, and a global's has the index. A run
 * of code has the place of its first instruction.
 */
enum trace_kind {
	TRACE_ARGUMENT,
	TRACE_LOAD,
	TRACE_STORE,
	TRACE_GET,
	TRACE_SET,
	TRACE_RESULT,
	TRACE_RUN
};
enum { KIND_SHIFT = 56, ADDRESS_SHIFT = 8 };

struct trace {
	uint64_t *at;
	size_t count, capacity;
};

/*
 * events.c. The checkpoint takes the digest, the function and the activation. With an activation to
 * trace, it comes only once that has called or returned, and takes the trace's length first
 * instead.
 */
struct text with_events(struct bytes binary, struct activation traced);

/* Adds the i64 on top of the stack to the digest in this global. */
void put_mix(struct text *code, uint32_t global);

/* prune.c. Whether the next instruction begins a run, which may be reached apart from this one. */
bool ends_run(uint32_t opcode);
/* The flags are by the places of instructions. */
struct bytes pruned_code(struct wasm_module *module, uint32_t function, const bool *has_run);

/* standalone.c */
struct standalone {
	const char *script;    /* of bare actions, in which stubs do what the function's callees did */
	const char *arguments; /* of its call, each after a space */
};
struct standalone standalone_of(struct wasm_module *module, uint32_t function, struct trace trace);
