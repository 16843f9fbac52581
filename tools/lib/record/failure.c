#include "lib/record/failure.h"

#include "lib/record/trap.h"

#include <ctype.h>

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

static char *without_numbers(const char *message)
{
	char *copy = duplicate(message), *end = copy;
	for (const char *at = message; *at;) {
		size_t digits = after(at, "0x") ? 2 + strspn(at + 2, "0123456789abcdefABCDEF")
		                                : strspn(at, "0123456789");
		if (digits && at[digits] == '.' && isdigit((uint8_t)at[digits + 1]))
			digits += 1 + strspn(at + digits + 1, "0123456789");
		*end++ = *(digits ? "N" : at);
		at += digits ? digits : 1;
	}
	*end = '\0';
	return copy;
}

const char *symptom_of(const struct verdict_record *verdict)
{
	return verdict->kind == COMPILER_CRASH ? CRASH_OF_COMPILER : symptom_name(verdict->symptom);
}

/*
 * Numbers mostly say where it happened. An exit status says how, so that one stays. A long message
 * has been cut at a place that moves with the lengths of its numbers, so only its start counts.
 */
static char *message_of_crash(const char *reason)
{
	enum { TELLING_SIZE = 260 };
	const char *status = after(reason, "the compiler crashed: exit status "),
	           *rest = status ? status + strspn(status, "0123456789") : reason;
	char *words = without_numbers(rest),
	     *message = format("%.*s%s", (int)(rest - reason), reason, words);
	char *cut = strlen(message) > TELLING_SIZE ? strchr(message + TELLING_SIZE, ' ') : NULL;
	if (cut)
		*cut = '\0';
	free(words);
	return message;
}

char *message_of(const struct verdict_record *verdict)
{
	if (verdict->kind == COMPILER_CRASH)
		return message_of_crash(verdict->reason);
	bool lacks_trap =
	    verdict->symptom == SYMPTOM_MISSING_TRAP || verdict->symptom == SYMPTOM_WRONG_TRAP;
	const char *trap = verdict->symptom == SYMPTOM_STRAY_TRAP ? after(verdict->got, "trap ")
	                   : lacks_trap                           ? after(verdict->expected, "trap ")
	                                                          : NULL;
	uint32_t kinds = trap ? trap_kinds(trap) : 0;
	if (!kinds)
		return without_numbers(trap ? trap : "");
	struct text message = {0};
	trap_spell(&message, kinds);
	return message.data;
}
