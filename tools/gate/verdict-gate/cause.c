#include "gate/verdict-gate/cause.h"

#include <ctype.h>

enum { LONGEST_CAUSE = 200 };

struct map findings_read(const char *path, const struct run *run)
{
	enum { LANE, MODULE_KEY, KEY, NAME, TITLE, FIELDS };
	struct map findings = {0};
	if (!path || file_is_missing(path))
		return findings;
	struct reader in = reader_open(path);
	if (!record_next(&in, 1) || !same(in.field[2], run->key) || !same(in.field[3], run->stamps))
		return findings;
	while (record_next(&in, FIELDS)) {
		struct finding_label *finding = allocate(1, sizeof *finding);
		*finding = (struct finding_label){duplicate(in.field[NAME]), duplicate(in.field[TITLE])};
		map_set(&findings, format("%s %s %s", in.field[LANE], in.field[MODULE_KEY], in.field[KEY]),
		        finding);
	}
	return findings;
}

const struct finding_label *finding_of(const struct map *findings, const struct lane *lane,
                                       const struct verdict_record *row)
{
	if (!findings->count || !row || (verdict_of(row->kind) != FAIL && row->kind != COMPILER_CRASH))
		return NULL;
	char *key = format("%s %s %s", lane->name, row->module_key, row->key);
	const struct finding_label *finding = map_get(findings, key);
	free(key);
	return finding;
}

/* Digits as in i64, 64-bit, #931, §4.5 or opcode 0x12 say what is missing; others only say where.
 */
static bool says_what(const struct text *before, const char *number, const char *end)
{
	const char *last = before->data + before->size - 1;
	if (before->size && (isalnum((uint8_t)*last) || *last == '#'))
		return true;
	return (before->size >= strlen("§") && same(last + 1 - strlen("§"), "§")) ||
	       after(end, "-bit") || after(end, "-byte") || (after(number, "0x") && end - number <= 4);
}

static const char *end_of_number(const char *at)
{
	char *end;
	(void)strtod(at, &end);
	while (*end == '.' && isdigit((uint8_t)end[1]))
		end += 1 + strspn(end + 1, "0123456789");
	return end - (end[-1] == '.');
}

static char *without_numbers(const char *reason)
{
	struct text cause = {0};
	text_clear(&cause);
	for (const char *at = reason; *at && (cause.size < LONGEST_CAUSE || (*at & 0xc0) == 0x80);) {
		bool is_sign = *at == '-' && (at == reason || !isalnum((uint8_t)at[-1]));
		if (!isdigit((uint8_t)at[is_sign])) {
			text_add_byte(&cause, (uint8_t)*at++);
			continue;
		}
		const char *end = end_of_number(at);
		if (says_what(&cause, at, end))
			text_add(&cause, at, (size_t)(end - at));
		else
			text_put(&cause, "N");
		at = end;
	}
	return cause.data;
}

char *cause_of(const struct verdict_record *row, const char *path)
{
	if (!row)
		return format("gone from %s", path);
	if (verdict_of(row->kind) == PASS)
		return format("passes in %s", path);
	if (verdict_of(row->kind) != FAIL)
		return without_numbers(row->reason);
	if (*row->suspect && row->blame != BLAME_WRONG_EXPECTATION)
		return format("%s where %s is used", symptom_plural(row->symptom), row->suspect);
	return format("%s in %s", symptom_plural(row->symptom), path);
}
