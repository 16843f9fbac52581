#pragma once

#include "findings/wast-reduce/reduce.h"

struct printing {
	const char *wasm2wat, *wasm_tools; /* either may be NULL or empty */
	const char *scratch;               /* a file for the module that they are to print */
};

/* As text if it still fails so, and else in binary. What is printed is the last script that is
 * graded. */
void print_reduced(const struct reduction *reduced, struct printing printing);
