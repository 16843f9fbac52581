/*
 * The oracle is given the history that the compiler's code had. Where the two then differ, it is
 * run again in other worlds, whose modules are rewritten to take other choices that the spec
 * allows.
 */
#pragma once

#include "blame/oracle-consult/world.h"
#include "lib/record/expectation.h"
#include "lib/record/plan.h"

/* One directive. */
struct matter {
	const struct step *step;
	const char *expected;
	struct result compiler, oracle;
	bool is_asked;
	bool is_open;        /* the oracle's first answer does not settle it */
	bool script_applies; /* its expectation holds in the history that there was */

	/* What the worlds have shown, and by which freedom if the plain one did not. */
	struct finding {
		bool is_allowed;
		enum freedom freedom;
	} of_compiler, of_script;
};

/* The instances that may share state, and all that is done to them. */
struct group {
	LIST(struct matter *) matters;
	struct world world;
	unsigned sites; /* the kinds that its modules have */
	bool is_heard;  /* in the oracle's next run */
};

struct inquiry {
	struct plan plan;
	struct matter *matters; /* by the number of the step */
	LIST(struct group) groups;
	const char *modules, *scratch, *timeout;
	char **oracle;
	bool isolates, is_emulated, lacks_bounds_checks;
};

/* ask.c. Each gives results by the number of the step, for the groups that are heard. */
struct result *ask_in_worlds(struct inquiry *inquiry);
struct result *ask_with_whole_script(struct inquiry *inquiry);
unsigned sites_of_group(const struct inquiry *inquiry, const struct group *group);

/* evidence.c */
bool agrees_with_compiler(const struct inquiry *inquiry, const struct matter *matter,
                          struct result answer);
bool agrees_with_script(const struct inquiry *inquiry, const struct matter *matter,
                        struct result answer);
bool same_answer(struct result a, struct result b);
void allow(struct finding *finding, enum freedom freedom);
/* These note what one world allows. The last does both. */
void weigh_for_compiler(const struct inquiry *inquiry, struct group *group,
                        const struct result *answers, enum freedom freedom);
void weigh_for_script(const struct inquiry *inquiry, struct group *group,
                      const struct result *answers, enum freedom freedom);
void weigh(const struct inquiry *inquiry, struct group *group, const struct result *answers,
           enum freedom freedom);
bool is_unexplained(const struct matter *matter);
/* Hears the groups that have such sites and such a matter. False if there are none. */
bool hear_groups(struct inquiry *inquiry, unsigned sites, bool (*has)(const struct matter *));

/* One file each. */
void try_refusing_growth(struct inquiry *inquiry, struct result *plain);
void try_torn_stores(struct inquiry *inquiry);
void try_other_nans(struct inquiry *inquiry);
void try_a_shallow_stack(struct inquiry *inquiry);
