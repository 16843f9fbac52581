/* Part of a script: one directive, and what it needs of those before it. */
#pragma once

#include "lib/record/plan.h"

/* A directive, as wast-split printed it. */
struct source {
	const char *keyword, *name, *expected;
	bool is_kept;
};

struct excerpt {
	const char *folder;
	struct plan plan;
	struct source *sources; /* by number */
	const struct step *target;
	char **disassembler; /* a command, which may be empty */
};

void print_excerpt(const struct excerpt *excerpt);
