/* Goes through the edits in passes, a batch at a time, and keeps all that it can of each batch. */
#pragma once

#include "findings/lib/sweep.h"
#include "findings/lib/trial.h"
#include "findings/wast-reduce/site.h"
#include "lib/record/shape.h"

/* To start the compiler's runner costs as much as many candidates, so a batch grows while few work.
 */
enum { LEAST_BATCH = 16, BATCH = 64 };

struct batch {
	struct trial trials[BATCH];
	struct edit edits[BATCH];
	size_t count, room;
	/* Edits that give the same script as one of those, as when either of two like locals goes. */
	LIST(struct twin {
		struct edit edit;
		size_t place;
	}) twins;
	struct map trials_by_digest;
};

struct earlier_finding {
	const char *name;
	struct shape shape;
};
typedef LIST(struct earlier_finding) earlier_findings;

struct search {
	LIST(struct trial) history; /* each smaller or plainer than the one before */
	const char *constructs;
	struct map tried;
	uint64_t cost, trials_left;
	enum thoroughness sweeps; /* what each candidate loses, of all that no action needs */
	bool has_values;
	bool keeps_trap;    /* even where it only shows that a value is wrong */
	struct batch batch; /* of edits of the best */

	/* What a candidate must do. */
	const char *switches;       /* fail under these, */
	bool wants_plainer_symptom; /* in a plainer way, or else as the best does, */
	LIST(struct guard {
		const char *word;
		bool must_cure;
	}) guards; /* and pass or not pass with each of these added */

	earlier_findings findings; /* at any of which it may end */
	const struct earlier_finding *reached;
};

static inline const struct trial *best(const struct search *search)
{
	return &search->history.at[search->history.count - 1];
}

/* Takes the trial as the best. If that has reached an earlier finding, no trials are left. */
void adopt(struct search *search, struct trial trial);
/* Undoes so many of those, but never the first. */
void go_back(struct search *search, size_t steps);
void spend(struct search *search, uint64_t trials);
/* True only the first time that it is given a script. */
bool is_new(struct search *search, const struct excerpt *script);
/* Clears the flag of each trial that a guard objects to. */
void apply_guards(const struct search *search, const struct trial *trials, size_t count,
                  bool *works);

/* Finds the most thorough sweep that the bug survives. */
void try_sweeping(struct search *search);
/* Each is true if it has found a smaller or plainer script. */
bool run_pass(struct search *search, const struct edit_kind *kinds);
/* In operators.c. */
bool make_operators_plain(struct search *search);
