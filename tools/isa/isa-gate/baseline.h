/* The reviewed divergences of one corpus: a line for each emulator and instruction form. */
#pragma once

#include "lib/base/map.h"

/* Its strings are escaped, as in any record. */
struct known {
	const char *emulator, *form;
	uint32_t cases; /* 0 once it no longer diverges */
	const char *cases_digest, *answers_digest;
	const char *version; /* of the emulator that it was recorded with */
	const char *reason;
	bool is_seen;
};

struct baseline {
	LIST(struct known *) entries;
	struct map by_name;
};

/* A file that does not exist is an empty baseline. */
struct baseline baseline_read(const char *path);
/* Adds an entry with no cases if there is none. */
struct known *baseline_entry(struct baseline *baseline, const char *emulator, const char *form);
void baseline_write(struct baseline *baseline, const char *path);
