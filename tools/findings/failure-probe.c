/* failure-probe: reads failures of one lane; writes what each needs and what cures it. */
#include "findings/lib/probe.h"
#include "findings/lib/sweep.h"
#include "findings/lib/switches.h"
#include "lib/record/failure.h"

static const char usage[] =
    "usage: failure-probe --cases FOLDER OPTIONS -- COMMAND... <FAILURES\n"
    "Cuts out each of failure-list's failures, and tries the compiler's switches on them all together.\n"
    "Writes FOLDER/CASE.cure for each: is-known needs cures\n" LANE_USAGE;

int main(int argc, char **argv)
{
	const char *cases = NULL;
	struct lane_flags lane = {0};
	char **command = parse_flags(argc, argv, usage,
	                             (struct flag[]){{"cases", &cases, NULL}, LANE_FLAGS(lane), {0}});
	if (!cases)
		die("needs --cases; try --help");
	probes_start(lane, command);

	LIST(char *) paths = {0};
	LIST(struct trial) trials = {0};
	LIST(struct probe) probes = {0};
	struct reader in = reader_open(NULL);
	for (struct failure failure; failure_next(&in, &failure);) {
		char *path = format("%s/%s.cure", cases, failure.case_name),
		     *modules = format("%s/modules", failure.folder);
		struct excerpt script = excerpt_cut(modules, failure.number, false);
		sweep_for_action(&script);
		if (!can_be_edited(&script)) {
			cure_save(path, &UNKNOWN_CURE);
			continue;
		}
		APPEND(paths, path);
		APPEND(trials, (struct trial){.script = script});
		APPEND(probes, (struct probe){.symptom = failure.symptom,
		                              .message = failure.message,
		                              .switches = switches_asked(modules, lane.engine)});
	}
	if (!probes.count)
		return 0;

	answer_trials(trials.at, trials.count);
	for (size_t i = 0; i < probes.count; i++)
		probes.at[i].trial = &trials.at[i];
	run_probes(probes.at, probes.count);
	for (size_t i = 0; i < probes.count; i++)
		cure_save(paths.at[i], &probes.at[i].cure);
	return 0;
}
