#include "lib/record/suite.h"

struct scope_record scope_read(const struct reader *in)
{
	enum { FAMILY = 1, IDENTITY, DEPTH, PATH };
	record_require(in, DEPTH + 1);
	return (struct scope_record){.family = (enum family)RECORD_CHOICE(in, FAMILY, family_names),
	                             .identity = duplicate(in->field[IDENTITY]),
	                             .is_recursive = same(in->field[DEPTH], "tree"),
	                             .path = duplicate(in->field[PATH])};
}

void scope_write(FILE *out, struct scope_record scope)
{
	fprintf(out, "scope\t%s\t%s\t%s\t%s\n", family_names[scope.family], scope.identity,
	        scope.is_recursive ? "tree" : "folder", scope.path);
}

struct script_record script_read(const struct reader *in)
{
	enum { NAME = 1, FAMILY, IDENTITY, FILE_NAME, PATH, IN_SHARD, SOURCE };
	record_require(in, IN_SHARD + 1);
	bool is_recording = same(in->field[SOURCE], "recording");
	return (struct script_record){.name = duplicate(in->field[NAME]),
	                              .family = (enum family)RECORD_CHOICE(in, FAMILY, family_names),
	                              .identity = duplicate(in->field[IDENTITY]),
	                              .file = duplicate(in->field[FILE_NAME]),
	                              .path = duplicate(in->field[PATH]),
	                              .is_in_shard = record_number(in, IN_SHARD) != 0,
	                              .is_program = is_recording || same(in->field[SOURCE], "program"),
	                              .is_recording = is_recording};
}

void script_write(FILE *out, struct script_record script)
{
	fprintf(out, "script\t%s\t%s\t%s\t%s\t%s\t%d\t%s\n", script.name, family_names[script.family],
	        script.identity, script.file, script.path, script.is_in_shard,
	        script.is_recording ? "recording"
	        : script.is_program ? "program"
	                            : "script");
}

struct shard_record shard_read(const struct reader *in)
{
	enum { INDEX = 1, SHARDS, SUITE_KEY };
	record_require(in, SUITE_KEY + 1);
	return (struct shard_record){record_number(in, INDEX), record_number(in, SHARDS),
	                             duplicate(in->field[SUITE_KEY])};
}

void shard_write(FILE *out, struct shard_record shard)
{
	fprintf(out, "shard\t%" PRIu32 "\t%" PRIu32 "\t%s\n", shard.index, shard.count,
	        shard.suite_key);
}
