#include "lib/record/failure.h"

enum {
	CASE_NAME,
	LANE,
	FOLDER,
	NUMBER,
	LINE,
	SYMPTOM,
	MESSAGE,
	MODULE_KEY,
	KEY,
	BLAME,
	INTERMITTENT,
	DOUBT,
	REMEDY,
	LISTED_PATH,
};

const char *const failure_fields[] = {
    "case", "lane",  "folder",       "number", "line",   "symptom",     "message", "module-key",
    "key",  "blame", "intermittent", "doubt",  "remedy", "listed-path", NULL};

bool failure_next(struct reader *in, struct failure *failure)
{
	if (!record_next(in, INTERMITTENT + 1))
		return false;
	*failure = (struct failure){
	    .case_name = duplicate(in->field[CASE_NAME]),
	    .lane = duplicate(in->field[LANE]),
	    .folder = duplicate(in->field[FOLDER]),
	    .number = record_number(in, NUMBER),
	    .line = record_number(in, LINE),
	    .symptom = duplicate(in->field[SYMPTOM]),
	    .message = duplicate(in->field[MESSAGE]),
	    .module_key = duplicate(in->field[MODULE_KEY]),
	    .key = duplicate(in->field[KEY]),
	    .blame = (enum blame)RECORD_CHOICE(in, BLAME, blame_names),
	    .is_intermittent = record_number(in, INTERMITTENT) != 0,
	    .doubt = duplicate(in->field[DOUBT]),
	    .remedy = duplicate(in->field[REMEDY]),
	    .listed_path = duplicate(in->field[LISTED_PATH]),
	};
	return true;
}

void failure_write(FILE *out, const struct failure *failure)
{
	fprintf(out, "%s\t%s\t%s\t%" PRIu32 "\t%" PRIu32 "\t%s\t%s\t%s\t%s\t%s\t%d\t%s\t%s\t%s\n",
	        failure->case_name, failure->lane, failure->folder, failure->number, failure->line,
	        failure->symptom, failure->message, failure->module_key, failure->key,
	        blame_names[failure->blame], failure->is_intermittent, failure->doubt, failure->remedy,
	        failure->listed_path);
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
