#include "verdict-gate/cause.h"

#include <ctype.h>

enum { LONGEST_CAUSE = 200 };

/* Digits as in i64, ticket #931 or opcode 0x12 say what is missing; others only say where. */
static bool is_incidental_number(const char *start, const char *at)
{
	if (!isdigit((uint8_t)at[*at == '-']))
		return false;
	if (after(at, "0x") && strspn(at + 2, "0123456789abcdef") <= 2)
		return false;
	bool names_function = at - start >= 2 && at[-1] == 'f' && at[-2] == '\'';
	return at == start || names_function || !(isalnum((uint8_t)at[-1]) || at[-1] == '#');
}

static char *without_numbers(const char *reason)
{
	struct text cause = {0};
	text_clear(&cause);
	for (const char *at = reason; *at && (cause.size < LONGEST_CAUSE || (*at & 0xc0) == 0x80);) {
		if (is_incidental_number(reason, at)) {
			char *end;
			(void)strtod(at, &end);
			at = end - (end[-1] == '.');
			text_put(&cause, "N");
		} else {
			text_add_byte(&cause, (uint8_t)*at++);
		}
	}
	return cause.data;
}

static const char *symptom_of(const struct row *row)
{
	static const char *const symptoms[][2] = {
	    {", got a crash", "crashes"},
	    {", got a hang", "hangs"},
	    {", got a broken calling convention", "broken calling conventions"},
	    {", got nothing to run", "nothing to run"},
	    {"expected a refusal", "invalid modules accepted"},
	    {"), got a trap", "wrong kinds of trap"},
	    {", got a trap", "stray traps"},
	    {"expected a trap", "missing traps"},
	};
	for (size_t i = 0; i < COUNT(symptoms); i++)
		if (strstr(row->reason, symptoms[i][0]))
			return symptoms[i][1];
	return "wrong results";
}

char *cause_of(const struct row *row, const char *path)
{
	if (!row)
		return format("gone from %s", path);
	if (verdict_of(row->kind) == PASS)
		return format("passes in %s", path);
	if (verdict_of(row->kind) != FAIL)
		return without_numbers(row->reason);
	if (*row->suspect && !after(row->detail, "wrong-expectation"))
		return format("%s where %s is used", symptom_of(row), row->suspect);
	return format("%s in %s", symptom_of(row), path);
}
