/* The record of a failure that is to be triaged. See docs/findings.md. */
#pragma once

#include "lib/record/verdict.h"

struct failure {
	/* Failures of one function with one symptom are one case, for which the first stands. */
	const char *case_name;
	const char *lane, *folder; /* of its graded script */
	uint32_t number;
	const char *symptom;
	const char *crash; /* what a compiler that crashed said, without its numbers; or empty */
	const char *module_key, *key;
	uint32_t turn;  /* in which a hunt took it up. Later turns change nothing for earlier ones */
	bool is_listed; /* in a baseline, and so only here to make a finding known */
};

static inline bool is_compiler_bug(const struct verdict_record *verdict)
{
	return verdict->kind == COMPILER_CRASH || verdict->blame == BLAME_MISCOMPILE;
}

/* The names of the fields in their order, ended by NULL. */
extern const char *const failure_fields[];
/* The strings last until exit. */
bool failure_next(struct reader *in, struct failure *failure);
void failure_write(FILE *out, const struct failure *failure);

/* Two crashes are taken for the same if their messages are, without these. The caller frees it. */
char *without_numbers(const char *message);
