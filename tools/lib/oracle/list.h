/* The oracles that a lane can use, and which of them is fit for a case. See docs/oracles.md. */
#pragma once

#include "lib/oracle/features.h"

enum oracle_kind {
	ORACLE_INTERPRETER, /* is believed alone */
	ORACLE_COMPILER,    /* needs another to agree */
	ORACLE_USERS,       /* a compiler that is believed alone if it has no second way */
};

struct oracle {
	const char *name, *engine;
	enum oracle_kind kind;
	const char *command; /* reads a plan and prints results; its words have spaces between */
	struct features features;
	const char *second_way_name;
};

struct oracle_list {
	LIST(struct oracle) named;       /* by ORACLE, in the order in which they are asked */
	LIST(struct oracle) second_ways; /* which only confirm */
	LIST(struct oracle) spares;      /* which are not set up, and may be suggested */
	struct text setting;             /* the value of ORACLE */
};

#define ORACLE_LIST_USAGE                                                                          \
	"  --oracles FILE     a record for each: role name engine kind second-way features command\n"  \
	"  --graded ENGINES   those under test. One alone is never asked, and several are asked last\n"

struct oracle_list oracle_list_read(const char *path, const char *graded_engines);

static inline bool oracle_knows(const struct oracle *oracle, uint32_t features)
{
	return !(features & ~oracle->features.passed);
}

/* The next that is named and knows the features, or the first if `previous` is NULL. */
const struct oracle *next_oracle(const struct oracle_list *list, const struct oracle *previous,
                                 uint32_t features);
/* The nth that can confirm this one, or NULL. Other engines come before its own second way. */
const struct oracle *confirming_oracle(const struct oracle_list *list, const struct oracle *first,
                                       uint32_t features, size_t n);
/* The settings that would add an oracle with these features, or "" if none is known to. */
const char *oracle_remedy(const struct oracle_list *list, uint32_t features);
