/* The scripts that a run grades, and the names by which baselines know them. */
#pragma once

#include "lib/digest.h"
#include "lib/map.h"

/* Each has baselines of its own. A script that lies in none of our folders is local. */
enum family { OFFICIAL, CORPUS, STRESS, LOCAL };
static const char *const family_names[] = {"official", "corpus", "stress", "local"};

struct script {
	enum family family;
	char *identity; /* its path from its family's folder, or from the working directory */
	char *file;     /* its path from the folder that was named */
	char *path;     /* by which it opens */
	uint64_t size;
	bool is_in_shard;
};

struct suite {
	const char *folders[LOCAL];
	LIST(struct script) scripts;
	struct map known;
	struct text scopes; /* records of where a script that is absent has gone missing */
};

/* The name of a family, a folder or a file. */
void suite_add(struct suite *suite, const char *name);
/* Dies unless the top-level scripts of the official folder are exactly those of the lock. */
void check_lock(const struct suite *suite, const char *lock);
/* From the working directory, without dots or doubled slashes. */
char *relative_path(const char *path);
