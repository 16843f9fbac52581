/* The scripts that a run grades, and the names by which baselines know them. */
#pragma once

#include "lib/base/digest.h"
#include "lib/base/map.h"
#include "lib/record/suite.h"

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
	LIST(struct scope_record) scopes;
};

/* The name of a family, a folder or a file. */
void suite_add(struct suite *suite, const char *name);
/* Dies unless the top-level scripts of the official folder are exactly those of the lock. */
void check_lock(const struct suite *suite, const char *lock);
/* The path as the user gave it, escaped. One in a folder of ours is from the working directory, if
 * it is below that. */
char *shown_path(enum family family, const char *path, const char *identity);
/* For a module, or a script that names one: a script that begins with it. For any other file,
 * nothing. */
struct text source_of_program(const char *path, struct bytes content);
bool is_recording(struct bytes content);
/* The recording, with the bytes of each file that it names in the place of that name. */
struct text with_files_in_place(const char *path, struct bytes recording);
