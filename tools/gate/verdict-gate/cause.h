/* Names a likely cause, so that rows which share one can be counted together. */
#pragma once

#include "gate/verdict-gate/run.h"

/* What triage has shown to be one bug. */
struct finding_label {
	const char *name, *title;
};

/* Empty if the file is missing, or does not begin with the same record as the run. */
struct map findings_read(const char *path, const struct run *run);
const struct finding_label *finding_of(const struct map *findings, const struct lane *lane,
                                       const struct verdict_record *row);

/* A guess. The row is NULL if it is gone. The caller frees the name. */
char *cause_of(const struct verdict_record *row, const char *path);
