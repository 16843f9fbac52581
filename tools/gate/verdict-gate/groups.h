/* Gathers rows that have one cause, in the order in which the causes are met. */
#pragma once

#include "gate/verdict-gate/cause.h"

#include <jansson.h>

struct groups {
	json_t *list;
	const struct map *findings;
	struct map by_name;
};

struct member {
	const struct lane *lane;
	const char *kind, *path;
	const struct verdict_record *row; /* NULL if it is gone */
	bool is_red;
};

/* Returns the group's place in the list. */
size_t add_to_group(struct groups *groups, struct member member, size_t most_places);
/* Adds to a number in an object, which is 0 until then. */
void add_to(json_t *object, const char *name, json_int_t amount);
/* An object of the counts whose names are not empty. */
json_t *by_name(const json_int_t *counts, const char *const *names, size_t count);
