/* record-field: reads records; writes the fields that are asked for by name. */
#include "lib/record/failure.h"
#include "lib/record/plan.h"
#include "lib/record/result.h"

static const char usage[] =
    "usage: record-field [--number N] KIND FILE FIELD...\n"
    "Prints the named fields of each record, with tabs between. The file - is standard input.\n"
    "KIND is directive, step, result, verdict or failure.\n"
    "  --number N  only those of the Nth record, which must exist\n";

static const struct kind {
	const char *name;
	const char *const *fields;
} kinds[] = {
    {"directive", directive_fields}, {"step", step_fields},       {"result", result_fields},
    {"verdict", verdict_fields},     {"failure", failure_fields},
};

static size_t position_of(const char *kind, const char *field)
{
	for (const struct kind *known = kinds; known < kinds + COUNT(kinds); known++)
		for (size_t i = 0; same(known->name, kind) && known->fields[i]; i++)
			if (same(known->fields[i], field))
				return i;
	die("no record of the kind '%s' has a field '%s'", kind, field);
}

int main(int argc, char **argv)
{
	const char *number = NULL;
	char **operands =
	    parse_flags(argc, argv, usage, (struct flag[]){{"number", &number, NULL}, {0}});
	if (!operands[0] || !operands[1] || !operands[2])
		die("needs a kind, a file and a field; try --help");
	LIST(size_t) positions = {0};
	for (char **field = operands + 2; *field; field++)
		APPEND(positions, position_of(operands[0], *field));

	uint64_t wanted = number ? flag_number("number", number) : 0, count = 0;
	struct reader in = reader_open(operands[1]);
	while (record_next(&in, 1)) {
		if (++count != wanted && number)
			continue;
		for (size_t i = 0; i < positions.count; i++)
			printf("%s%c", in.field[positions.at[i]], i + 1 < positions.count ? '\t' : '\n');
	}
	if (number && (!wanted || wanted > count))
		die("%s has no record %s", in.name, number);
	close_file(stdout, "fields");
	return 0;
}
