#include "lib/record/result.h"

const char *const result_fields[] = {
    [RESULT_NUMBER] = "number",   [RESULT_OUTCOME] = "outcome",
    [RESULT_DETAIL] = "detail",   [RESULT_CAUSE] = "cause",
    [RESULT_PLACE] = "place",     [RESULT_FIRST_ATTEMPT] = "first-attempt",
    [RESULT_FREEDOM] = "freedom", [RESULT_DOUBT] = "doubt",
    [RESULT_REMEDY] = "remedy",   NULL,
};

static const char *const cause_names[CAUSES] = {
    [NO_CAUSE] = "",         [CAUSE_MODULE] = "module",       [CAUSE_DECLINE] = "decline",
    [CAUSE_CRASH] = "crash", [CAUSE_HANG] = "hang",           [CAUSE_NOT_RUN] = "not-run",
    [CAUSE_LOST] = "lost",   [CAUSE_DEPARTURE] = "departure",
};

static const char *const freedom_names[FREEDOMS] = {
    [NO_FREEDOM] = "",         [FREEDOM_GROWTH] = "growth",       [FREEDOM_NAN] = "nan",
    [FREEDOM_STACK] = "stack", [FREEDOM_UNCHECKED] = "unchecked", [FREEDOM_EMULATOR] = "emulator",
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
	                    .first_attempt = in->field[RESULT_FIRST_ATTEMPT],
	                    .doubt = in->field[RESULT_DOUBT],
	                    .remedy = in->field[RESULT_REMEDY],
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
	/* Empty fields at the end are left out, but for the place. */
	const char *rest[] = {result->place, result->first_attempt, freedom_names[result->freedom],
	                      result->doubt, result->remedy};
	size_t count = COUNT(rest);
	while (count > 1 && (!rest[count - 1] || !*rest[count - 1]))
		count--;
	for (size_t i = 0; i < count; i++) {
		fputc('\t', out);
		fputs(rest[i] ? rest[i] : "", out);
	}
	fputc('\n', out);
}

bool result_first_attempt(const struct result *result, struct result *first)
{
	for (enum outcome outcome = 0;
	     result->first_attempt && *result->first_attempt && outcome < OUTCOME_PENDING; outcome++) {
		const char *rest = after(result->first_attempt, outcome_names[outcome]);
		if (rest && *rest == ' ') {
			*first = (struct result){result->number, outcome, .detail = rest + 1};
			return true;
		}
	}
	return false;
}
