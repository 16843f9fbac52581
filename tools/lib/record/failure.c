#include "lib/record/failure.h"

enum { CASE_NAME, LANE, FOLDER, NUMBER, SYMPTOM, CRASH, MODULE_KEY, KEY, STANDING, TURN, FIELDS };
const char *const failure_fields[] = {"case",     "lane",  "folder",     "number",
                                      "symptom",  "crash", "module-key", "key",
                                      "standing", "turn",  NULL};
static const char *const standings[] = {"found", "listed"};

bool failure_next(struct reader *in, struct failure *failure)
{
	if (!record_next(in, FIELDS))
		return false;
	*failure = (struct failure){
	    .case_name = duplicate(in->field[CASE_NAME]),
	    .lane = duplicate(in->field[LANE]),
	    .folder = duplicate(in->field[FOLDER]),
	    .number = record_number(in, NUMBER),
	    .symptom = duplicate(in->field[SYMPTOM]),
	    .crash = duplicate(in->field[CRASH]),
	    .module_key = duplicate(in->field[MODULE_KEY]),
	    .key = duplicate(in->field[KEY]),
	    .is_listed = RECORD_CHOICE(in, STANDING, standings),
	    .turn = record_number(in, TURN),
	};
	return true;
}

void failure_write(FILE *out, const struct failure *failure)
{
	fprintf(out, "%s\t%s\t%s\t%" PRIu32 "\t%s\t%s\t%s\t%s\t%s\t%" PRIu32 "\n", failure->case_name,
	        failure->lane, failure->folder, failure->number, failure->symptom, failure->crash,
	        failure->module_key, failure->key, standings[failure->is_listed], failure->turn);
}

char *without_numbers(const char *message)
{
	char *copy = duplicate(message), *end = copy;
	for (const char *at = message; *at;) {
		size_t digits = after(at, "0x") ? 2 + strspn(at + 2, "0123456789abcdefABCDEF")
		                                : strspn(at, "0123456789");
		*end++ = *(digits ? "N" : at);
		at += digits ? digits : 1;
	}
	*end = '\0';
	return copy;
}
