/*
 * The one way to ask the oracles. The instances that may share state are a group, and each group
 * goes whole to one oracle.
 */
#pragma once

#include "lib/oracle/list.h"
#include "lib/record/plan.h"
#include "lib/record/result.h"

#define NOT_ASKED "it was not asked"

struct question {
	const struct step *steps; /* in order from number 1. One with a note is not run */
	size_t count;
	const char *modules, *scratch; /* folders */
	const char *const *flags;      /* for each oracle's command, ended by NULL */
	bool wants_deep_stack;         /* so a stack that runs out is a reason to try the next oracle */
};

/* Who answers for a group. */
struct assignment {
	const struct oracle *oracle; /* NULL to leave the group out */
	uint32_t features;           /* that its modules use */
};

/*
 * Gives each group to the first oracle that knows its features and can run it. If none knows them,
 * the modules that the first does not know are unsupported. What goes unanswered has a doubt and a
 * remedy. Sets the assignments, which are by the number of the group.
 *
 * Results are by the number of the step. Their strings last, and a trap's are the spec's or empty.
 */
struct result *ask_oracles(const struct oracle_list *list, struct question question,
                           struct assignment **assignments);
/* Asks the oracles that are assigned, whatever features the modules now have. */
struct result *ask_assigned(struct question question, const struct assignment *assignments);
/* A step that is not to be run, and is taken to write nothing. */
struct step left_out(struct step step);
