/* reach-count: reads the results of reach-probe's directives; writes which blocks were reached. */
#include "lib/record/directive.h"
#include "lib/record/reach.h"
#include "lib/record/result.h"
#include "lib/record/value.h"
#include "lib/wasm/instrument/options.h"

static const char usage[] =
    "usage: reach-count --directives FILE RECORDS <RESULTS\n"
    "Takes the directives and the records that reach-probe wrote, and the canonical results of those\n"
    "directives. Prints the records with their marks. Exits with 1 if some may be missing.\n";

static struct reach read_records(const char *path)
{
	struct reader in = reader_open(path);
	if (!record_next(&in, 1))
		die("%s is empty", path);
	struct reach reach = reach_read(&in);
	while (record_next(&in, 1))
		reach_read_part(&in, &reach);
	return reach;
}

static void note_gap(struct reach *reach, const struct directive *directive, struct result result)
{
	if (!*reach->gap)
		reach->gap = format("the run that measures it went wrong at line %" PRIu32 " (%s%s%.100s)",
		                    directive->line, outcome_names[result.outcome],
		                    *result.detail ? ": " : "", result.detail);
}

static void take_result(struct reach *reach, const struct directive *directive,
                        struct result result)
{
	struct typed_value value = {0};
	if (directive->action != ACTION_GET) {
		if (!ended_cleanly(result.outcome) && result.outcome != OUTCOME_ACCEPTED)
			note_gap(reach, directive, result);
		return;
	}
	if (result.outcome != OUTCOME_RETURN || !value_parse(result.detail, &value))
		note_gap(reach, directive, result);
	else if (after(directive->name, MARKS_EXPORT))
		add_marks(reach, value.bits.low);
	else if (value.bits.low & EVENT_GAVE_UP)
		reach->gap = "the calls are too long for an oracle to measure them to their end";
}

int main(int argc, char **argv)
{
	const char *path = NULL;
	char **operands =
	    parse_flags(argc, argv, usage, (struct flag[]){{"directives", &path, NULL}, {0}});
	if (!path || !operands[0])
		die("needs --directives and the records; try --help");
	static struct reach reach;
	reach = read_records(operands[0]);
	struct reader in = reader_open(path), results = reader_open(NULL);
	for (struct directive directive; directive_next(&in, &directive);)
		take_result(&reach, &directive, result_of(&results, directive.number));
	reach_write(stdout, &reach);
	close_file(stdout, "records");
	return *reach.gap ? EXIT_DIFFERENT : 0;
}
