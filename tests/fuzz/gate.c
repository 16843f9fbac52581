/* A baseline, and a run to hold against it. */
#include "verdict-gate/gate.h"
#include "fuzz.h"

void fuzz(struct bytes input)
{
	track_json();
	struct baseline *baseline = baseline_read(as_file(0, next_part(&input)));
	baseline->family = "local";
	struct gate gate = {.folder = "/nonexistent"};
	run_read(&gate.run, as_file(1, input), false);
	gate_compare(&gate);
	write_summary(&gate, stdout);
	FOR_EACH (comparison, gate.comparisons)
		if (baseline->listings.count) {
			comparison->listing = baseline->listings.at[0];
			match_rows(comparison);
		}
}
