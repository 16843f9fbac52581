/* verdict-gate: reads a run and its baselines; writes the report, or else new baselines. */
#include "lib/record.h"
#include "verdict-gate/gate.h"

#include <errno.h>

static const char usage[] =
    "usage: verdict-gate --baselines FOLDER [OPTIONS] [RUN]\n"
    "Holds a run's verdicts against the baselines, and prints report.json.\n"
    "  --rows FILE      write verdicts.tsv there\n"
    "  --coverage       new declines are red too\n"
    "  --merge          the run must have every shard\n"
    "  --update         then rewrite the baselines, unless that would record something red\n"
    "  --accept REASON  record it even so, for this reason\n"
    "Exits with 0 if the gate holds or the baselines are written, 1 if not, 2 if the run is not valid.\n";

static void write_rows(const struct run *run, const char *path)
{
	FILE *out = create_file(path);
	for (size_t lane = 0; lane < run->lanes.count; lane++)
		FOR_EACH (script, run->scripts)
			FOR_EACH (row, (*script)->gradings[lane].rows)
				fprintf(out, "%s\t%s\t%" PRIu32 "\t%s\t%s\t%s\t%s\t%s\t%s\n",
				        run->lanes.at[lane].name, (*script)->file, row->line, row->keyword,
				        verdict_names[verdict_of(row->kind)], row->detail, (*script)->identity,
				        kind_names[row->kind], row->export);
	close_file(out, path);
}

int main(int argc, char **argv)
{
	static struct gate gate;
	const char *rows = NULL, *accept = "";
	bool merges = false, updates = false;
	char **operands = parse_flags(argc, argv, usage,
	                              (struct flag[]){{"baselines", &gate.folder, NULL},
	                                              {"rows", &rows, NULL},
	                                              {"coverage", NULL, &gate.gates_coverage},
	                                              {"merge", NULL, &merges},
	                                              {"update", NULL, &updates},
	                                              {"accept", &accept, NULL},
	                                              {0}});
	if (!gate.folder)
		die("needs --baselines; try --help");
	program_invocation_short_name = "wastgate";

	run_read(&gate.run, operands[0], merges);
	gate_compare(&gate);
	if (rows)
		write_rows(&gate.run, rows);
	write_summary(&gate, stdout);
	close_file(stdout, "the report");
	return updates ? update_baselines(&gate, escape(bytes_of(accept + strspn(accept, " \t"))))
	               : gate_status(&gate);
}
