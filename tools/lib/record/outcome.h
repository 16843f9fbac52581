/* What can become of a directive. The runner on the target shares this list. */
#pragma once

#include <stdbool.h>

enum outcome {
	/* Machine code ran. */
	OUTCOME_RETURN,
	OUTCOME_TRAP,
	OUTCOME_EXCEPTION,
	OUTCOME_CONVENTION, /* it returned, but broke the calling convention */
	OUTCOME_CRASH,
	OUTCOME_HANG,
	/* A module was offered. */
	OUTCOME_ACCEPTED,
	OUTCOME_REFUSED,
	OUTCOME_UNLINKABLE,
	/* Nothing could be tried. */
	OUTCOME_MISTAKE, /* the script asks for what does not exist */
	OUTCOME_DECLINED,
	OUTCOME_COMPILER_CRASH,
	OUTCOME_UNSUPPORTED,
	OUTCOME_SKIPPED,
	OUTCOME_PENDING,
};

static const char *const outcome_names[] = {
    "return",  "trap",       "exception", "convention", "crash",          "hang",        "accepted",
    "refused", "unlinkable", "mistake",   "declined",   "compiler-crash", "unsupported", "skipped",
};

enum result_field {
	RESULT_NUMBER,
	RESULT_OUTCOME,
	RESULT_DETAIL,
	RESULT_CAUSE,
	RESULT_PLACE,
	RESULT_FIRST_ATTEMPT,
	RESULT_FREEDOM,
	RESULT_DOUBT,
	RESULT_REMEDY,
	RESULT_FIELDS
};

/* The code came back in one of WebAssembly's own ways. */
static inline bool is_wasm_ending(enum outcome outcome)
{
	return outcome == OUTCOME_RETURN || outcome == OUTCOME_TRAP || outcome == OUTCOME_EXCEPTION;
}

/* The code came back, so what it wrote stands. */
static inline bool ended_cleanly(enum outcome outcome)
{
	return is_wasm_ending(outcome) || outcome == OUTCOME_CONVENTION;
}

static inline bool crashed_or_hung(enum outcome outcome)
{
	return outcome == OUTCOME_CRASH || outcome == OUTCOME_HANG;
}

static inline bool ran_code(enum outcome outcome)
{
	return ended_cleanly(outcome) || crashed_or_hung(outcome);
}

/* There is nothing to compare with an expectation. */
static inline bool is_untried(enum outcome outcome)
{
	return outcome == OUTCOME_DECLINED || outcome == OUTCOME_COMPILER_CRASH ||
	       outcome == OUTCOME_UNSUPPORTED || outcome == OUTCOME_SKIPPED;
}
