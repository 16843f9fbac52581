/* A baseline, and a run to hold against it. */
#include "fuzz.h"
#include "gate/verdict-gate/summary.h"

void fuzz(struct bytes input)
{
	keep_memory();
	track_json();
	struct baseline *baseline = baseline_read(as_file(0, next_part(&input)));
	struct gate gate = {.folder = "/nonexistent"};
	run_read(&gate.run, as_file(1, input), false);
	gate_compare(&gate);
	write_summary(&gate, &(struct map){0}, stdout, NULL);
	FOR_EACH (script, gate.run.scripts)
		FOR_EACH (listing, baseline->listings) {
			struct pairs pairs = match_rows(&(*script)->gradings[0], *listing);
			FOR_EACH (pair, pairs.all)
				change_of(pair, (struct demands){true, true});
		}
}
