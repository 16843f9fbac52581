/* What a difference from the baseline means. These are the tables of docs/baselines.md. */
#pragma once

#include "gate/verdict-gate/match.h"

/* Reports list them in this order. */
enum change {
	NO_CHANGE,
	NEW_FAILURE,
	WORSE_FAILURE,
	MORE_CALLS,
	DOUBTFUL_FAILURE,
	NEWLY_ACCEPTED,
	NEW_CRASH,
	MODULE_DECLINED,
	EMULATOR_FAULT,
	LEFT_OPEN,
	WRONG_EXPECTATION,
	NEVER_RAN,
	LOST_COVERAGE,
	COLLAPSE,
	LOW_REACH,
	REACH_FELL,
	NEW_DECLINE,
	UNLISTED_DECLINE,
	NOW_PASSES,
	NOW_DECLINED,
	NOW_OTHERWISE,
	LISTED_FOR_EARLIER_BUILD,
	LISTED_BY_EXPORT,
	REACH_UNLISTED,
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
/* What is asked of a script, beyond having no new failure. */
struct demands {
	bool all_runs;     /* of the user's own */
	bool all_compiles; /* of a program, which could not be shipped otherwise */
};

/* Never a collapse, which takes a whole lane to tell, nor a change of reach. */
enum change change_of(const struct pair *pair, struct demands demands);
/* Whether so many of a lane's listed passes are now declined that it cannot be a mere notice. */
bool is_collapse(size_t declined, size_t listed_passes);
