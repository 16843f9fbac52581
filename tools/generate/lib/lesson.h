/* What a hunt has learnt of one feature in one lane. The record is: feature uses runs stops */
#pragma once

#include "lib/base/map.h"

struct lesson {
	double uses;  /* functions that had it */
	double runs;  /* and that ran */
	double stops; /* how many of them it is thought to have kept from running */
};

/* By feature. */
struct map lessons_read(const char *path);
void lessons_write(FILE *out, const struct map *lessons);
/* A feature with no lesson is taken to run. */
double chance_to_run(const struct lesson *lesson);
