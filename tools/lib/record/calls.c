#include "lib/record/calls.h"

static const char *const origins[] = {[false] = "own", [true] = "made-up"};

struct calls_record calls_read(const struct reader *in)
{
	enum { SCRIPT = 1, FILE_NAME, ORIGIN, COUNTS, CHANGE = COUNTS + CALL_COUNTS };
	record_require(in, CHANGE);
	struct calls_record calls = {.script = duplicate(in->field[SCRIPT]),
	                             .file = duplicate(in->field[FILE_NAME]),
	                             .are_made_up = RECORD_CHOICE(in, ORIGIN, origins),
	                             .change = duplicate(in->field[CHANGE])};
	for (size_t i = 0; i < CALL_COUNTS; i++)
		calls.counts[i] = record_number(in, COUNTS + i);
	return calls;
}

void calls_write(FILE *out, const struct calls_record *calls)
{
	fprintf(out, "calls\t%s\t%s\t%s", calls->script, calls->file, origins[calls->are_made_up]);
	for (size_t i = 0; i < CALL_COUNTS; i++)
		fprintf(out, "\t%" PRIu32, calls->counts[i]);
	fprintf(out, "\t%s\n", calls->change);
}

struct uncalled_record uncalled_read(const struct reader *in)
{
	enum { SCRIPT = 1, EXPORT, WHY, FIELDS };
	record_require(in, FIELDS);
	return (struct uncalled_record){duplicate(in->field[SCRIPT]), duplicate(in->field[EXPORT]),
	                                duplicate(in->field[WHY])};
}

void uncalled_write(FILE *out, struct uncalled_record uncalled)
{
	fprintf(out, "uncalled\t%s\t%s\t%s\n", uncalled.script, uncalled.export, uncalled.why);
}

struct bare_trap_record bare_trap_read(const struct reader *in)
{
	enum { SCRIPT = 1, LINE, EXPORT, HOW, FIELDS };
	record_require(in, FIELDS);
	return (struct bare_trap_record){duplicate(in->field[SCRIPT]), record_number(in, LINE),
	                                 duplicate(in->field[EXPORT]), duplicate(in->field[HOW])};
}

void bare_trap_write(FILE *out, struct bare_trap_record trap)
{
	fprintf(out, "bare-trap\t%s\t%" PRIu32 "\t%s\t%s\n", trap.script, trap.line, trap.export,
	        trap.how);
}
