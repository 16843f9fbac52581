/* The record of what became of a directive. See docs/records.md. */
#pragma once

#include "lib/base/record.h"
#include "lib/record/outcome.h"

/* How an earlier directive bears on this one. */
enum cause {
	NO_CAUSE,
	CAUSE_MODULE,    /* the outcome is inherited from that module */
	CAUSE_DEPARTURE, /* a replay left its recording there */
	/* The state is not the script's, since that directive's writes are missing. */
	CAUSE_DECLINE,
	CAUSE_NOT_RUN,
	CAUSE_CRASH,
	CAUSE_HANG,
	CAUSE_LOST, /* it ran, but not again in a replay: nobody knows the state */
	CAUSES,
};

/* In an opinion: why the compiler's result is allowed, though the oracle's is another. */
enum freedom {
	NO_FREEDOM,
	FREEDOM_GROWTH,
	FREEDOM_NAN,
	FREEDOM_STACK,
	FREEDOM_UNCHECKED,
	FREEDOM_EMULATOR, /* it is not allowed, but is what QEMU makes of sound code */
	FREEDOMS
};

struct result {
	uint32_t number;
	enum outcome outcome;
	const char *detail;
	enum cause cause;
	uint32_t cause_line;
	/* In a result to be written, these may be NULL. */
	const char *place;         /* the registers at a fault */
	const char *first_attempt; /* "OUTCOME DETAIL" of a crash or hang that another attempt lacked */

	/* Of an opinion. */
	enum freedom freedom;
	const char *doubt, *remedy; /* as in a verdict */
};

/* The names of the fields in their order, ended by NULL. */
extern const char *const result_fields[];

/* False at the end. The strings borrow the reader's buffer. */
bool result_next(struct reader *in, struct result *result);
/* Results come one for each directive, in order, so a lost one cannot pass unnoticed. */
struct result result_of(struct reader *in, uint32_t number);
void result_write(FILE *out, const struct result *result);

/* What the first attempt gave, if it is recorded. The detail borrows the result's text. */
bool result_first_attempt(const struct result *result, struct result *first);

/* Whether the script's expectation may no longer apply. */
static inline bool is_in_doubt(const struct result *result)
{
	return result->cause >= CAUSE_DECLINE;
}
