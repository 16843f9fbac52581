/* Runs a program as a fork of one that the job keeps loaded. See keep-loaded.sh. */
#pragma once

#include "lib/base/launch.h"

#include <stdbool.h>

struct fork {
	pid_t pid; /* 0 if there is none */
	int answers, server;
};

/* It has no process unless WASTGATE_LOADED lists the command's program. */
struct fork fork_start(char *const *command, struct launch launch);
bool fork_has_ended(const struct fork *fork);
/* Waits for its end, and gives its wait status. */
int fork_finish(struct fork *fork);
