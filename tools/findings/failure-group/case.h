/* Cases, and what is known of each from its folder. See docs/findings.md. */
#pragma once

#include "lib/record/failure.h"
#include "lib/record/shape.h"

enum case_state {
	NO_BUG_SHOWN, /* it is no confirmed miscompile, so there is nothing to reduce */
	PASSED_OVER,  /* a hunt has not taken it up */
	WAITING,
	REDUCED,
	EXPLAINED,
	UNREPEATED, /* it does not fail when it is cut out */
};

struct triage_case {
	LIST(struct failure) failures; /* the first stands for all */
	struct shape excerpt;
	enum case_state state;
	uint32_t turn; /* in which a hunt took it up, from 1 */

	char *suspects, *result; /* what it was reduced with, and the folder that this left */
	struct shape reduced;
	struct failure reduced_failure;
	struct triage_case *explanation; /* the case that it is explained by */
	const struct failure *listed;    /* that makes it known */
};

typedef LIST(struct triage_case *) case_list;

struct triage {
	const char *folder; /* of the cases' folders */
	bool is_hunt;
	case_list cases;  /* by turn, and then the smallest first */
	case_list listed; /* the failures of the suite that a baseline lists */
	struct text jobs; /* for case.sh, which must be done before more can be said */
};

static inline const struct failure *first_failure(const struct triage_case *each)
{
	return each->failures.at;
}

/* What the reduced script shows, once there is one. */
static inline const struct failure *shown_failure(const struct triage_case *each)
{
	return each->state == REDUCED ? &each->reduced_failure : first_failure(each);
}

/* The reduced case that stands for this one, which may be itself; or NULL. */
const struct triage_case *reduced_for(const struct triage_case *each);

case_list read_cases(const char *failures);
/* False if it has yet to be cut out, for which this adds a job. */
bool read_excerpt(struct triage *triage, const struct triage_case *each, bool with_all_actions,
                  struct shape *shape);

/* Each step takes in what the folder has, and adds jobs for what it lacks. */
void cut_cases(struct triage *triage, const char *turns);
void reduce_cases(struct triage *triage);
void match_listed(struct triage *triage);

/*
 * Prints the cases that are most likely to show another bug, as a hunt's next turn. One that may
 * stop gets no turn, unless so few are left that it might as well finish.
 */
void print_choice(const struct triage *triage, bool may_stop);
