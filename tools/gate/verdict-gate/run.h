/* A run, as the stream of records that docs/records.md describes. Shards follow one another. */
#pragma once

#include "lib/base/map.h"
#include "lib/record/calls.h"
#include "lib/record/needs.h"
#include "lib/record/reach.h"
#include "lib/record/suite.h"
#include "lib/record/verdict.h"

/* Of one script in one lane. */
struct grading {
	bool is_present;
	LIST(struct verdict_record) rows;
	struct reach *reach; /* NULL unless the script is for a module of the user's */
};

/* A lane's flags are recorded as a tool of this name, with their text as its version. */
#define FLAGS_TOOL "flags"

struct tool {
	const char *name, *version, *digest;
};

struct lane {
	const char *name, *how, *note;
	LIST(struct tool) tools;
	uint32_t controls_detected;
	const char *idleness; /* why its verdicts prove nothing, or NULL */
};

struct script {
	struct script_record is;
	const char *syntax_error;
	struct grading *gradings;                /* by lane */
	LIST(const struct needs_record *) needs; /* by directive */

	const struct module *module; /* NULL if it has no reach */
	/* Of a script that wastgate has written or answered. */
	const struct calls_record *calls; /* NULL for any other */
	struct map uncalled;              /* why, by export */
	struct text uncalled_names;       /* with commas between */
	LIST(struct bare_trap_record) bare_traps;
};

struct run {
	const char *key, *stamps; /* of its tools and settings: for all shards, and for this one */
	LIST(struct lane) lanes;
	LIST(struct script *) scripts;
	LIST(struct scope_record) scopes;
	uint32_t shards_read, shard_count;
	LIST(const char *) problems; /* each makes the run invalid */
};

/* Dies if a record is damaged or missing. */
void run_read(struct run *run, const char *path, bool needs_every_shard);

/* NULL if they are not known. */
static inline const struct needs_record *needs_of(const struct script *script, size_t directive)
{
	return directive < script->needs.count ? script->needs.at[directive] : NULL;
}

static inline bool is_assertion(const struct verdict_record *row)
{
	return row->is_counted;
}

static inline bool has_run(const struct verdict_record *row)
{
	return row->kind == RAN_RIGHT || row->kind == RAN_WRONG;
}

static inline bool is_one_shard(const struct run *run)
{
	return run->shards_read < run->shard_count;
}

static inline bool control_detected(const struct run *run, const struct lane *lane)
{
	return lane->controls_detected == run->shards_read;
}
