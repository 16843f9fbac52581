#include "lib/record/result.h"

const char *const result_fields[] = {
    [RESULT_NUMBER] = "number",
    [RESULT_OUTCOME] = "outcome",
    [RESULT_DETAIL] = "detail",
    [RESULT_CAUSE] = "cause",
    [RESULT_PLACE] = "place",
    [RESULT_FREEDOM] = "freedom",
    NULL,
};

static const char *const cause_names[CAUSES] = {
    [NO_CAUSE] = "",         [CAUSE_MODULE] = "module", [CAUSE_DECLINE] = "decline",
    [CAUSE_CRASH] = "crash", [CAUSE_HANG] = "hang",     [CAUSE_NOT_RUN] = "not-run",
    [CAUSE_LOST] = "lost",
};

static const char *const freedom_names[FREEDOMS] = {
    [NO_FREEDOM] = "",         [FREEDOM_GROWTH] = "growth",       [FREEDOM_NAN] = "nan",
    [FREEDOM_STACK] = "stack", [FREEDOM_UNCHECKED] = "unchecked",
};

/* A cause is WORD:LINE. */
static void read_cause(struct reader *in, struct result *result)
{
	char *colon = strchr(in->field[RESULT_CAUSE], ':');
	if (colon)
		*colon = '\0';
	result->cause = (enum cause)RECORD_CHOICE(in, RESULT_CAUSE, cause_names);
	if (colon) {
		in->field[RESULT_CAUSE] = colon + 1;
		result->cause_line = record_number(in, RESULT_CAUSE);
	}
}

bool result_next(struct reader *in, struct result *result)
{
	if (!record_next(in, 2))
		return false;
	*result =
	    (struct result){.number = record_number(in, RESULT_NUMBER),
	                    .outcome = (enum outcome)RECORD_CHOICE(in, RESULT_OUTCOME, outcome_names),
	                    .detail = in->field[RESULT_DETAIL],
	                    .place = in->field[RESULT_PLACE],
	                    .freedom = (enum freedom)RECORD_CHOICE(in, RESULT_FREEDOM, freedom_names)};
	read_cause(in, result);
	return true;
}

struct result result_of(struct reader *in, uint32_t number)
{
	struct result result;
	if (!result_next(in, &result) || result.number != number)
		die_at(in->name, in->line, "the result of directive %" PRIu32 " is missing", number);
	return result;
}

void result_write(FILE *out, const struct result *result)
{
	fprintf(out, "%" PRIu32 "\t%s\t%s\t%s", result->number, outcome_names[result->outcome],
	        result->detail, cause_names[result->cause]);
	if (result->cause_line)
		fprintf(out, ":%" PRIu32, result->cause_line);
	fprintf(out, "\t%s%s%s\n", result->place ? result->place : "", result->freedom ? "\t" : "",
	        freedom_names[result->freedom]);
}
