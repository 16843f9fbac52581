/*
 * A company is some small scripts that go through a lane as one, since starting a linker, an
 * emulator or an engine costs more than most such scripts do. Its folder is laid out as a script's
 * is.
 */
#pragma once

#include "lib/base/record.h"

struct member {
	const char *folder;    /* the script's own */
	uint32_t first, count; /* of its directives, among the company's, from 0 */
};

struct company {
	const char *folder, *lane;
	LIST(struct member) members;
};

/* join.c. False, with nothing written, if fewer than `least` of the scripts are fit to join. */
bool company_join(struct company *company, char *const *scripts, size_t least);
void company_read_members(struct company *company);

/* part.c. Prints the members whose verdicts need no run of their own. */
void company_print_settled(const struct company *company);

/* harm.c. For a member that has since been graded alone. */
bool fails_only_in_company(const struct company *company, const char *victim);
/* Prints the culprit's verdicts, of which one now fails. The culprit may be the victim. */
void print_with_failure(const struct company *company, const char *victim, const char *culprit);
