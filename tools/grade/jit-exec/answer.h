/* Reads the runner's console, and turns its reports into outcomes. */
#pragma once

#include "grade/jit-exec/job.h"
#include "lib/record/runner-protocol.h"
#include "lib/session/session.h"

struct answer {
	uint32_t report;
	char *text; /* part of the line */
};

/* False if the line is anything but the runner's answer to this step of the job. */
bool answer_read(char *line, uint32_t nonce, size_t position, struct answer *answer);
void answer_apply(struct answer answer, struct batch *batch, const struct job_sources *sources);
