/* A flat image, with the map that elf-flatten printed for it. */
#pragma once

#include "lib/base/map.h"

struct image_symbol {
	const char *name;
	uint64_t address, size;
};

struct symbols {
	struct image_symbol *at;
	size_t count, capacity;
};

struct segment {
	uint64_t offset, size, access;
};

struct image {
	uint64_t address;
	struct text content;
	LIST(struct segment) segments;
	LIST(struct segment) code; /* the runs that are instructions */
	struct symbols symbols;    /* sorted by name */
};

/* Reads STEM.image and STEM.map. */
struct image image_read(const char *stem);
/* The run of symbols whose names start so. It borrows the image's. */
struct symbols image_symbols(const struct image *image, const char *prefix);
/* The last symbol at or below the address, or NULL. */
const struct image_symbol *image_symbol_at(const struct image *image, uint64_t address);
