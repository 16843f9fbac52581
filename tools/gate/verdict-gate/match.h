/* Finds each of a script's verdicts among the entries that its baseline lists. */
#pragma once

#include "gate/verdict-gate/baseline.h"

struct pair {
	const struct verdict_record *row; /* NULL if the directive is gone */
	const struct entry *entry;        /* NULL if it is not listed */
	bool is_doubtful;                 /* the row may just as well be another directive */
	bool is_minor;                    /* another row of the same export stands for it */
};

/* One for each row, in order, and then one for each entry that no row has. */
struct pairs {
	LIST(struct pair) all;
};

struct pairs match_rows(const struct grading *grading, const struct listing *listing);
/* For a program. Each export has one entry, for the worst of its rows. */
struct pairs match_exports(const struct grading *grading, const struct listing *listing);
