/* The known results of one family of scripts in one lane. docs/baselines.md gives the format. */
#pragma once

#include "gate/verdict-gate/entry.h"
#include "gate/verdict-gate/modules.h"

/* Passes that are gone, and the reason with which that was accepted. */
struct loss {
	const char *what, *why;
};

/* What is listed for one script. */
struct listing {
	const char *identity;
	bool is_format_1; /* no update has judged it since format 1 listed it */
	LIST(struct entry) entries;
	LIST(struct loss) losses;
	struct listed_reach {
		bool is_listed;
		struct share share;
		const char *why;
	} reach;
};

struct baseline {
	const char *path;
	bool exists, is_format_1;
	LIST(struct tool) tools;
	LIST(struct listing *) listings;
	struct map by_identity;
};

/* A file that is absent gives an empty baseline. One that is damaged is an error. */
struct baseline *baseline_read(const char *path);
/* Makes an empty one if there is none. */
struct listing *baseline_listing(struct baseline *baseline, const char *identity);
void baseline_write(const struct baseline *baseline, const struct lane *lane);
/* Zero for entries that differ in no more than key and order, and so can share a line. */
int compare_lines(const struct entry *a, const struct entry *b);
