/* A hash table from strings to pointers. A zeroed map is empty. */
#pragma once

#include "lib/base/base.h"

struct map {
	struct map_entry {
		char *key;
		void *value;
	} * entries;
	size_t count, capacity;
};

void *map_get(const struct map *map, const char *key);
/* The map keeps a copy of the key. */
void map_set(struct map *map, const char *key, const void *value);
/* Makes the map a set: true if the key was not in it. */
bool map_add(struct map *map, const char *key);
/* The one lasting copy of a string that many records repeat. */
const char *map_intern(struct map *map, const char *key);
/* Frees the keys, but not the values. */
void map_free(struct map *map);
