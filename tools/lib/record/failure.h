/* The record of a failure that is to be triaged. See docs/records.md. */
#pragma once

#include "lib/record/verdict.h"

/* In the place of a symptom's name. */
#define CRASH_OF_COMPILER "compiler-crash"

struct failure {
	/* Failures of one function that are alike are one case, for which the first stands. */
	const char *case_name;
	const char *lane, *folder; /* of its graded script */
	uint32_t number, line;
	const char *symptom;
	const char *message; /* see message_of */
	const char *module_key, *key;
	enum blame blame; /* a crash of the compiler counts as a miscompile */
	bool is_intermittent;
	const char *doubt, *remedy; /* as in its verdict */
	const char *listed_path;    /* its script as the user named it, if a baseline lists it */
};

static inline bool is_compiler_bug(const struct verdict_record *verdict)
{
	return verdict->kind == COMPILER_CRASH || verdict->blame == BLAME_MISCOMPILE;
}

/* A generated call stays bare if no oracle answers it. It may then be right to trap. */
static inline bool is_unanswered_trap(const struct verdict_record *verdict)
{
	return same(verdict->keyword, "invoke") && verdict->symptom == SYMPTOM_STRAY_TRAP &&
	       verdict->blame == BLAME_UNCONFIRMED;
}

/* The names of the fields in their order, ended by NULL. */
extern const char *const failure_fields[];
/* The strings last until exit. */
bool failure_next(struct reader *in, struct failure *failure);
void failure_write(FILE *out, const struct failure *failure);

const char *symptom_of(const struct verdict_record *verdict);
/*
 * What tells failures of one symptom apart: the words of a compiler's crash, or the kind of trap
 * that came or should have come. It has no numbers, and may be empty. The caller frees it.
 */
char *message_of(const struct verdict_record *verdict);
