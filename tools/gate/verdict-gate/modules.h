/* The modules that the user named or recorded, and how much of each a lane has run. */
#pragma once

#include "gate/verdict-gate/run.h"

#include <jansson.h>

enum origin { MADE_UP, USERS_OWN, RECORDED };

/* With the scripts whose calls are of it, and of one origin. */
struct module {
	enum origin origin;
	const struct reach *layout; /* of any of its scripts, for its functions and exports */
	LIST(const struct script *) scripts;
};
typedef LIST(struct module *) module_list;

struct share {
	uint64_t reached, blocks;
};

/* Also sets each script's `module`. */
module_list gather_modules(struct run *run);
struct share share_of_script(const struct reach *reach);
/* What any of its scripts reached. */
struct share share_of_module(const struct module *module, size_t lane);
/* Rounded down. All of nothing is 100. */
uint32_t percent_of(struct share share);
/* As in "12.5%". */
char *spell_share(struct share share);

/* For report.json. */
json_t *describe_modules(const struct run *run, module_list modules);
/* These two are NULL for a script that has none. */
json_t *describe_program(const struct run *run, const struct script *script);
json_t *describe_bare_traps(const struct script *script);
