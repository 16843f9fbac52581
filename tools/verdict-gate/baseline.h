/* The known results of one family of scripts in one lane. docs/baselines.md gives the format. */
#pragma once

#include "verdict-gate/run.h"

/* What is unsupported or skipped is not listed, since the gate has no use for it. */
enum state { PASSES, FAILS, IS_DECLINED, CRASHES_COMPILER, WAS_LOST, UNLISTED };

/* In the place of a key: every directive of the module. */
#define WHOLE_MODULE "*"

struct entry {
	const char *module, *key;
	enum state state;
	const char *what, *reason; /* for the reader */
	const char *why;           /* it was accepted */
	bool is_matched;
	struct entry *next; /* for the gate, among those that a row could match */
};

struct listing {
	const char *identity;
	LIST(struct entry) entries;
};

struct baseline {
	const char *path, *family;
	bool exists;
	LIST(struct tool) tools;
	LIST(struct listing *) listings;
	struct map by_identity;
};

/* A file that is absent gives an empty baseline. One that is damaged is an error. */
struct baseline *baseline_read(const char *path);
/* Makes an empty one if there is none. */
struct listing *baseline_listing(struct baseline *baseline, const char *identity);
void baseline_write(const struct baseline *baseline, const struct lane *lane);
enum state state_of(const struct row *row);
