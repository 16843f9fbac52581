/* Tries the compiler's switches on failures, many at a time, to learn what each needs and what
 * cures it. */
#pragma once

#include "findings/lib/trial.h"
#include "lib/record/cure.h"

struct probe {
	const struct trial *trial;     /* which the oracle has answered */
	const char *symptom, *message; /* how it is meant to fail */
	const char *switches;          /* under which it did */
	struct cure cure;              /* the result */
};

/* Rows for parse_flags, and their help, for each filter that tries scripts in a lane. */
struct lane_flags {
	const char *trial, *engine, *switches;
};
/* clang-format off */
#define LANE_FLAGS(flags)                                                                          \
	{"trial", &(flags).trial, NULL}, {"engine", &(flags).engine, NULL},                            \
	{"switches", &(flags).switches, NULL}
/* clang-format on */
#define LANE_USAGE                                                                                  \
	"  --trial FILE      gets the scripts to try, many at once. `COMMAND answer` is to print the\n" \
	"                    oracle's canonical results for it, `COMMAND grade` its verdicts, and\n"    \
	"                    `COMMAND screen` those that it has with no second opinion\n"               \
	"  --engine NAME     by which a script asks for the lane's switches\n"                          \
	"  --switches FILE   to try as cures: a line for each setting, a field for each alternative\n"

/* Starts the trials too. */
void probes_start(struct lane_flags flags, char **command);
void run_probes(struct probe *probes, size_t count);
