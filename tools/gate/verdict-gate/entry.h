/* What a baseline knows of one directive. A verdict is put in the same terms to be compared. */
#pragma once

#include "lib/record/verdict.h"

enum state {
	PASSES,
	FAILS,
	IS_DECLINED,
	CRASHES_COMPILER,
	IS_UNSUPPORTED,
	IS_IN_DOUBT,
	IS_SKIPPED,
	IS_ABSENT, /* from the baseline, or from the script */
	STATES,
};

static const char *const state_names[] = {
    "pass", "fail", "declined", "compiler-crash", "unsupported", "in-doubt", "skipped", "absent",
};

/* In the place of a key: the module itself, and every directive of the module. */
#define THE_MODULE "module"
#define WHOLE_MODULE "*"

struct entry {
	const char *module, *key;
	/* Twins have the same module and key. These tell them apart, where their entries differ. */
	uint32_t order;
	const char *after; /* the key of the directive before it */

	enum state state;

	/* Of a failure. Format 1 had no blame, and of the symptoms it gives only the wild ones. */
	enum blame blame;
	enum symptom symptom;
	const char *values; /* that it returned */

	uint32_t calls; /* in a program, how many its export gets. 0.2.0 did not list that. */

	/* For the reader alone. */
	const char *what, *reason, *why;
};

static inline bool clears_the_compiler(enum blame blame)
{
	return blame == BLAME_LEFT_OPEN || blame == BLAME_WRONG_EXPECTATION || blame == BLAME_EMULATOR;
}

enum state state_of(const struct verdict_record *row);
/* What a failure returned, if anything. */
const char *values_of(const struct verdict_record *row);
/* Format 1 knows a directive by keys that change with its $names, and later formats by nameless
 * ones. */
struct entry entry_of(const struct verdict_record *rows, size_t place, bool has_old_keys);
