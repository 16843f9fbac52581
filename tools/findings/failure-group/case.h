/* Cases, and what is known of each. See docs/findings.md. */
#pragma once

#include "findings/lib/survey.h"
#include "lib/record/cure.h"
#include "lib/record/failure.h"

enum case_state {
	NO_BUG_SHOWN, /* it is no confirmed miscompile, so there is nothing to reduce */
	PASSED_OVER,  /* a hunt has not taken it up */
	WAITING,
	REDUCED,
	EXPLAINED,
	UNREPEATED, /* it does not fail when it is cut out */
};

/* All that tells one bug from another. */
struct evidence {
	const struct failure *failure;
	struct shape shape;
	struct cure cure;
};

struct triage_case {
	LIST(struct failure) failures; /* the first stands for all */
	enum case_state state;

	/* As it is when cut out of its script. The shape and the cure are found when they are needed.
	 */
	struct evidence excerpt;
	bool is_probed;

	char *result; /* the folder that its reduction left */
	struct evidence reduced;
	struct triage_case *explanation; /* the case that it is explained by */
	const struct failure *listed;    /* that makes it known */
};

typedef LIST(struct triage_case *) case_list;

struct triage {
	const char *folder; /* where all that is learnt of a case is kept, under its name */
	bool is_hunt;
	case_list cases;  /* the smallest first */
	case_list done;   /* those that a reduction was begun for, in that order */
	case_list listed; /* for a hunt, the failures of the suite that a baseline lists */
	case_list
	    short_listed; /* a few of those, which are short enough to show what their bugs need */
};

static inline const struct failure *first_failure(const struct triage_case *each)
{
	return each->failures.at;
}

/* The reduced case that stands for this one, which may be itself; or NULL. */
struct triage_case *reduced_for(struct triage_case *each);

case_list read_cases(const char *failures);
/* Of its modules and all earlier actions on them; or else only of what its code may need. */
struct shape shape_of_case(const struct triage *triage, const struct triage_case *each,
                           bool is_whole);
/* Gives each miscompile its excerpt's shape, and sorts the cases by that. */
void cut_cases(const struct triage *triage, case_list cases);
/* Gives each its excerpt's cure. */
void probe_cases(const struct triage *triage, case_list cases);

/* In reduce.c: takes the cases that are waiting. */
void reduce_cases(struct triage *triage);
/* In listed.c: finds the listed failure that makes each case known. */
void match_listed(struct triage *triage);
/* Also there: sets `short_listed`, and gives those their cures. */
void choose_short(struct triage *triage);
