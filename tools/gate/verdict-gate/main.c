/* verdict-gate: reads a run and its baselines; writes the report, or else new baselines. */
#include "gate/verdict-gate/cause.h"
#include "gate/verdict-gate/summary.h"

#include <ctype.h>
#include <errno.h>

static const char usage[] =
    "usage: verdict-gate --baselines FOLDER [OPTIONS] [RUN]\n"
    "Holds a run's verdicts against the baselines, and prints report.json.\n"
    "  --rows FILE       write verdicts.tsv there\n"
    "  --standings FILE  and there, row for row: listed change place-in-changes place-in-causes\n"
    "                    counts-as-assertion\n"
    "  --known FILE      and there the failures and crashes that are as listed: lane folder line path\n"
    "  --findings FILE   from triage, to show in the place of guessed causes\n"
    "  --named           the folder must exist\n"
    "  --coverage        new declines are red too\n"
    "  --reach PERCENT   the least of a module's blocks that its calls must reach, if it is not empty\n"
    "  --merge           the run must have every shard\n"
    "  --update          then rewrite the baselines, unless that would record something red\n"
    "  --accept REASON   record it even so, for this reason\n"
    "Exits with 0 if the gate holds or the baselines are written, 1 if not, 2 if the run is not valid.\n";

static void write_rows(const struct gate *gate, const char *path)
{
	FILE *out = create_file(path);
	FOR_EACH (gated, gate->lanes)
		FOR_EACH (comparison, gated->comparisons)
			FOR_EACH (pair, comparison->pairs.all) {
				const struct verdict_record *row = pair->row;
				if (row)
					fprintf(out, "%s\t%s\t%" PRIu32 "\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n",
					        gated->lane->name, comparison->script->is.file, row->line, row->keyword,
					        verdict_names[verdict_of(row->kind)], row->detail,
					        comparison->script->is.identity, kind_names[row->kind], row->export,
					        blame_names[row->blame], symptom_name(row->symptom));
			}
	close_file(out, path);
}

static void write_known(const struct gate *gate, const char *path)
{
	FILE *out = create_file(path);
	FOR_EACH (gated, gate->lanes)
		FOR_EACH (comparison, gated->comparisons)
			for (size_t i = 0; i < comparison->pairs.all.count; i++) {
				const struct pair *pair = &comparison->pairs.all.at[i];
				if (comparison->changes[i] == NO_CHANGE && state_now(pair) == state_before(pair) &&
				    (state_now(pair) == FAILS || state_now(pair) == CRASHES_COMPILER))
					fprintf(out, "%s\tscripts/%s\t%" PRIu32 "\t%s\n", gated->lane->name,
					        comparison->script->is.name, pair->row->line,
					        comparison->script->is.path);
			}
	close_file(out, path);
}

static void report(const struct gate *gate, const char *findings_path, const char *standings_path)
{
	struct map findings = findings_read(findings_path, &gate->run);
	FILE *standings = standings_path ? create_file(standings_path) : NULL;
	write_summary(gate, &findings, stdout, standings);
	if (standings)
		close_file(standings, standings_path);
	close_file(stdout, "the report");
}

/* -1 for none. */
static int percent_in(const char *setting)
{
	char *end;
	unsigned long percent = strtoul(setting, &end, 10);
	if (*setting && (!isdigit((uint8_t)*setting) || percent > 100 || (*end && !same(end, "%"))))
		die("REACH is a whole number of percent, from 0 to 100, not '%s'", setting);
	return *setting ? (int)percent : -1;
}

int main(int argc, char **argv)
{
	static struct gate gate;
	const char *rows = NULL, *standings = NULL, *known = NULL, *findings = NULL, *accept = "",
	           *reach = "";
	bool is_named = false, merges = false, updates = false;
	char **operands = parse_flags(argc, argv, usage,
	                              (struct flag[]){{"baselines", &gate.folder, NULL},
	                                              {"rows", &rows, NULL},
	                                              {"standings", &standings, NULL},
	                                              {"known", &known, NULL},
	                                              {"findings", &findings, NULL},
	                                              {"named", NULL, &is_named},
	                                              {"coverage", NULL, &gate.gates_coverage},
	                                              {"reach", &reach, NULL},
	                                              {"merge", NULL, &merges},
	                                              {"update", NULL, &updates},
	                                              {"accept", &accept, NULL},
	                                              {0}});
	if (!gate.folder)
		die("needs --baselines; try --help");
	program_invocation_short_name = "wastgate";
	gate.least_reach = percent_in(reach);

	run_read(&gate.run, operands[0], merges);
	if (updates)
		lock_baselines(gate.folder);
	else if (is_named && file_is_missing(gate.folder))
		APPEND(
		    gate.run.problems,
		    format(
		        "BASELINE=%s does not exist; check its spelling, or have baseline-update create it",
		        escape(bytes_of(gate.folder))));
	gate_compare(&gate);
	if (rows)
		write_rows(&gate, rows);
	if (known)
		write_known(&gate, known);
	report(&gate, findings, standings);
	return updates ? update_baselines(&gate, escape(bytes_of(accept + strspn(accept, " \t"))))
	               : gate_status(&gate);
}
