/* Finds each of a script's verdicts among the entries that its baseline lists. */
#pragma once

#include "gate/verdict-gate/baseline.h"

/* How a row is listed. Only a program's can be listed in another way than the first. */
enum basis {
	BY_DIRECTIVE,
	BY_EXPORT,        /* in a baseline of 0.2.0, which has only the worst row of each export */
	IN_EARLIER_BUILD, /* calls of its export ended in the same way */
	IN_FEWER_CALLS,   /* likewise, but clearly less often than now */
};

struct pair {
	const struct verdict_record *row; /* NULL if the directive is gone */
	const struct entry *entry;        /* NULL if it is not listed */
	bool is_doubtful;                 /* the row may just as well be another directive */
	enum basis basis;
	uint32_t calls; /* in a program, how many the row's export gets */
	/* In a recording, it could not run since an earlier row did not pass. It is never listed. */
	bool is_aftermath;
};

/* One for each row, in order, and then one for each entry that no row has. */
struct pairs {
	LIST(struct pair) all;
};

struct pairs match_rows(const struct grading *grading, const struct listing *listing);

/* calls.c does the same for a program, whose rows first get keys that tie each to its call. */
void key_by_call(const struct script *script, struct grading *grading);
struct pairs match_calls(const struct script *script, const struct grading *grading,
                         const struct listing *listing);
/* The part of such a key that names the export. The caller frees it. */
char *export_key(const char *key);
