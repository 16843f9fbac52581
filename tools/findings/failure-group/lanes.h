/* What is known of the lanes, and of the other places where a finding is tried. */
#pragma once

#include "findings/failure-group/finding.h"

/* Records: lane title-of-its-target engine|compiler */
void read_lanes(const char *path);
/* As in "RV32"; or empty. */
const char *target_of(const char *lane);
/* It has killed an engine's process, or has let it reach outside its instance. */
bool may_be_security_matter(const struct failure *failure);

/* Records, with releases from the oldest: lane lane|tier|release name work-folder its-lane key */
void read_sites(const char *path);
void add_comparisons(const struct finding *finding);

/* What came of those jobs. The lists are words. */
struct comparison {
	struct text lines; /* for a page */
	struct text passing_lanes;
	struct text passing_tiers;
	const char *first_release;   /* that has it, or NULL */
	const char *mending_release; /* the first after those, or NULL */
};
struct comparison compare(const struct finding *finding);
