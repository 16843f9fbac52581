/* The records in which suite-gather describes a suite. See docs/records.md. */
#pragma once

#include "lib/base/record.h"

/* Each has baselines of its own. A script that lies in none of our folders is local. */
enum family { OFFICIAL, CORPUS, STRESS, LOCAL, FAMILIES };
static const char *const family_names[] = {"official", "corpus", "stress", "local"};

/* A folder that was named. A script that it no longer holds is gone. */
struct scope_record {
	enum family family;
	const char *identity, *path;
	bool is_recursive;
};

struct script_record {
	const char *name; /* of the folder that holds its copy */
	enum family family;
	const char *identity; /* its path from its family's folder, or from the working directory */
	const char *file;     /* its path from the folder that was named */
	const char *path;     /* as the user named it */
	bool is_in_shard;
	bool is_program;   /* the script was written for a module, and changes when that is rebuilt */
	bool is_recording; /* such a one is a program too */
};

struct shard_record {
	uint32_t index, count;
	const char *suite_key;
};

/* Each takes the reader's current record, and copies its strings, which stay escaped. */
struct scope_record scope_read(const struct reader *in);
struct script_record script_read(const struct reader *in);
struct shard_record shard_read(const struct reader *in);

void scope_write(FILE *out, struct scope_record scope);
void script_write(FILE *out, struct script_record script);
void shard_write(FILE *out, struct shard_record shard);
