/*
 * The oracle is given the history that the compiler's code had. Where the two then differ, it is
 * run again on modules that are rewritten to take other choices that the spec allows.
 */
#pragma once

#include "lib/oracle/client.h"
#include "lib/record/expectation.h"
#include "lib/wasm/instrument/instrument.h"

/* One directive. */
struct checked_step {
	const struct step *step;
	const char *expected;
	struct result compiler, oracle;
	bool is_asked;
	bool is_wrong;       /* by the script if that applies, and else by the oracle */
	bool is_confirmed;   /* a second oracle has had its say */
	bool is_disputed;    /* the oracle's first answer does not settle it */
	bool has_crashed;    /* in a lane with bounds checks, so no choice of the spec's allows it */
	bool script_applies; /* its expectation holds in the history that there was */

	/* Whether some run has given this result, and by which freedom if the first did not. */
	struct allowance {
		bool is_allowed;
		enum freedom freedom;
	} of_compiler, of_script;
};

/* The instances that may share state, and all that is done to them. */
struct group {
	uint32_t number;
	LIST(struct checked_step *) steps;
	struct probes choices; /* zeroed, they are the oracle's own */
	uint32_t effects;      /* that its modules' instructions may have */
	bool stores_vectors;
	bool in_next_run;
	bool refuses_rewriting; /* its modules could be run, but not with other choices */
};

struct consultation {
	struct plan plan;
	struct checked_step *steps; /* by the number of the step */
	LIST(struct group) groups;
	const char *modules, *scratch, *timeout;
	struct oracle_list oracles;
	struct assignment *assignments; /* by the number of the group */
	bool isolates, is_emulated, lacks_bounds_checks;
};

/* rerun.c. Each gives results by the number of the step, for the groups in the next run. */
struct result *run_first(struct consultation *consultation);
struct result *rerun_on(struct consultation *consultation, const struct assignment *oracles);
struct result *rerun_with_choices(struct consultation *consultation);
struct result *rerun_whole_script(struct consultation *consultation);
void survey_modules(const struct consultation *consultation, struct group *group);

/* evidence.c */
bool agrees_with_compiler(const struct consultation *consultation,
                          const struct checked_step *checked, struct result answer);
bool agrees_with_script(const struct consultation *consultation, const struct checked_step *checked,
                        struct result answer);
bool same_answer(struct result a, struct result b);
void allow(struct allowance *allowance, enum freedom freedom);
/* These note what the answers of one run allow. The last does both. */
void allow_for_compiler(const struct consultation *consultation, struct group *group,
                        const struct result *answers, enum freedom freedom);
void allow_for_script(const struct consultation *consultation, struct group *group,
                      const struct result *answers, enum freedom freedom);
void allow_for_both(const struct consultation *consultation, struct group *group,
                    const struct result *answers, enum freedom freedom);
/* Takes the oracle's opinion back, since it cannot be relied on. */
void withhold(struct checked_step *checked, const char *doubt);
bool is_unexplained(const struct checked_step *checked);
/* Whether a run with other choices might explain it. */
bool may_be_explained(const struct checked_step *checked);
/* Puts in the next run the groups with such effects and such a step. False if there are none. */
bool select_groups(struct consultation *consultation, uint32_t effects,
                   bool (*has)(const struct checked_step *));

/* One file each. */
void try_refusing_growth(struct consultation *consultation, struct result *plain);
void try_torn_stores(struct consultation *consultation);
void try_other_nans(struct consultation *consultation);
void try_a_shallow_stack(struct consultation *consultation);
void confirm_opinions(struct consultation *consultation, const struct result *first_answers);
