/* Starts the runner on a job: as a process that reads it, or as firmware that has it built in. */
#pragma once

#include "lib/base/child.h"

struct target {
	char *runner, **emulator;
	char *saved_as;              /* the file that takes the job, or the firmware */
	uint64_t job_start, job_end; /* on a board; otherwise 0 */
};

void target_inspect(struct target *target);
struct child target_boot(const struct target *target, struct bytes job);
