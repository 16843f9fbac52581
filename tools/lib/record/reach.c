#include "lib/record/reach.h"

enum { SCRIPT = 1, FILE_NAME, COUNTS, UNREACHED = COUNTS + REACH_COUNTS, CHANGE };

struct reach reach_read(const struct reader *in)
{
	record_require(in, UNREACHED);
	struct reach reach = {.script = duplicate(in->field[SCRIPT]),
	                      .file = duplicate(in->field[FILE_NAME]),
	                      .unreached = duplicate(in->field[UNREACHED]),
	                      .change = duplicate(in->field[CHANGE])};
	for (size_t i = 0; i < REACH_COUNTS; i++)
		reach.counts[i] = record_number(in, COUNTS + i);
	return reach;
}

void reach_write(FILE *out, const struct reach *reach)
{
	fprintf(out, "reach\t%s\t%s", reach->script, reach->file);
	for (size_t i = 0; i < REACH_COUNTS; i++)
		fprintf(out, "\t%" PRIu32, reach->counts[i]);
	fprintf(out, "\t%s\t%s\n", reach->unreached, reach->change);
}
