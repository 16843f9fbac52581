/* The steps that wast-plan writes, and what a compiler made of their modules. */
#pragma once

#include "lib/base/map.h"
#include "lib/record/directive.h"
#include "lib/record/outcome.h"
#include "lib/wasm/wasm.h"

/* In the place of a directive's number, or of a group: the host's module, and those tied to it. */
enum { SPECTEST = 0 };
#define EVERY_GROUP UINT32_MAX

struct import {
	struct step *provider; /* NULL for spectest, or if nothing is registered by that name */
	uint32_t export;       /* WASM_NONE if there is none */
};

struct step {
	uint32_t number, line;
	uint32_t group; /* instances that may share state have the same one */
	enum action action;
	bool is_assertion, reads_state, writes_state;
	struct step *instance;
	const char *module; /* the name of its binary, or empty if there is none */
	uint32_t export, function;
	const char *arguments, *result_types; /* of a call */
	const char *note;
	struct import *imports;
	uint32_t import_count;
	bool has_unknown_import; /* nothing is exported by its names, with any type */

	/* In a recording, a step also ends when its code calls an import that nothing provides. */
	bool is_recorded, stops_at_import;
	/* These follow from the steps before, and are in no record. */
	uint32_t depth;    /* the number of imports that wait as it starts */
	struct step *call; /* that it continues, if it ends an import's call; else the step itself */

	/* What became of it. These are in no record. */
	enum outcome outcome;
	bool is_lost;   /* it ran once, but not again when its effect had to be restored */
	bool is_needed; /* a later step uses this instance */
	bool was_retried;
	const char *first_attempt; /* as in a result */
	const char *detail, *place;
	const struct step *origin; /* whose outcome this one has inherited */
};

struct plan {
	LIST(struct step) steps;
	struct map compiled; /* by "MODULE FUNCTION" */
};

struct compiled {
	enum outcome outcome;
	const char *words;
};

/* The names of a step's fields in their order, ended by NULL. */
extern const char *const step_fields[];

void step_print(FILE *out, const struct step *step);
void plan_read(struct plan *plan, const char *path);
/* Reads compile-each's records. A later one replaces an earlier. */
void plan_read_compiled(struct plan *plan, const char *path);
/* The function WASM_NONE means the whole module. NULL if there is no record. */
const struct compiled *plan_compiled(const struct plan *plan, const char *module,
                                     uint32_t function);
/* The instantiation with this number, or NULL. */
struct step *plan_instance(const struct plan *plan, uint64_t number);
