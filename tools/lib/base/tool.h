/* Runs an assembler or a compiler on one module, and says how it ended. */
#pragma once

#include "lib/base/base.h"

struct tool_result {
	enum { TOOL_ACCEPTED, TOOL_REFUSED, TOOL_BROKE } ending;
	bool has_exited;    /* by itself, and not of a signal or a limit */
	int status;         /* of that exit */
	char *how;          /* the way in which it broke; NULL unless it did */
	struct text output; /* standard error, or standard output if that is all it has */
};

/* Dies, and so gives no result, if the fault may be the machine's. */
struct tool_result run_tool(char *const *command, double seconds);
void tool_result_free(struct tool_result *result);
/* A message as one short field, without the file name of the module, if one is given. */
char *tool_words(const char *message, const char *module);
