/* What a difference from the baseline means. These are the tables of docs/baselines.md. */
#pragma once

#include "gate/verdict-gate/match.h"

/* Reports list them in this order. */
enum change {
	NO_CHANGE,
	NEW_FAILURE,
	WORSE_FAILURE,
	DOUBTFUL_FAILURE,
	NEWLY_ACCEPTED,
	NEW_CRASH,
	LEFT_OPEN,
	WRONG_EXPECTATION,
	NEVER_RAN,
	LOST_COVERAGE,
	COLLAPSE,
	NEW_DECLINE,
	UNLISTED_DECLINE,
	NOW_PASSES,
	NOW_DECLINED,
	NOW_OTHERWISE,
	UNLISTED_PASS,
	NOT_RUN,
	CHANGES,
};

enum severity {
	NOTICE,
	NOTICE_WITH_BASELINE, /* with none, there would be one for every directive */
	RED_WITH_COVERAGE,    /* and otherwise a notice with a baseline */
	RED,
};

struct meaning {
	const char *name, *heading;
	enum severity severity;
};

extern const struct meaning meanings[CHANGES];

enum state state_before(const struct pair *pair);
enum state state_now(const struct pair *pair);
/* Never a collapse, which takes a whole lane to tell. */
enum change change_of(const struct pair *pair, bool must_all_run);
/* Whether so many of a lane's listed passes are now declined that it cannot be a mere notice. */
bool is_collapse(size_t declined, size_t listed_passes);
