#include "lib/base/map.h"

static struct map_entry *place_of(const struct map *map, const char *key)
{
	uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
	for (const char *at = key; *at; at++)
		hash = (hash ^ (uint8_t)*at) * 0x100000001b3;
	for (size_t i = (size_t)(hash >> 20);; i++) {
		struct map_entry *entry = &map->entries[i & (map->capacity - 1)];
		if (!entry->key || same(entry->key, key))
			return entry;
	}
}

static struct map_entry *entry_for(struct map *map, const char *key)
{
	if (map->count * 2 >= map->capacity) {
		struct map old = *map;
		map->capacity = old.capacity ? old.capacity * 2 : 8;
		map->entries = allocate(map->capacity, sizeof *map->entries);
		for (size_t i = 0; i < old.capacity; i++)
			if (old.entries[i].key)
				*place_of(map, old.entries[i].key) = old.entries[i];
		free(old.entries);
	}
	struct map_entry *entry = place_of(map, key);
	if (!entry->key) {
		entry->key = duplicate(key);
		map->count++;
	}
	return entry;
}

void *map_get(const struct map *map, const char *key)
{
	return map->count ? place_of(map, key)->value : NULL;
}

void map_set(struct map *map, const char *key, const void *value)
{
	entry_for(map, key)->value = (void *)value;
}

bool map_add(struct map *map, const char *key)
{
	size_t before = map->count;
	map_intern(map, key);
	return map->count > before;
}

const char *map_intern(struct map *map, const char *key)
{
	struct map_entry *entry = entry_for(map, key);
	return entry->value = entry->key;
}

void map_free(struct map *map)
{
	for (size_t i = 0; i < map->capacity; i++)
		free(map->entries[i].key);
	free(map->entries);
	*map = (struct map){0};
}
