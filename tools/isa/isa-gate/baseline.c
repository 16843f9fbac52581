#include "isa/isa-gate/baseline.h"

#include "lib/base/record.h"

#include <unistd.h>

#define HEADER "wastgate isa baseline 1"

enum { EMULATOR, FORM, CASES, CASES_DIGEST, ANSWERS_DIGEST, VERSION, REASON, FIELDS };

struct known *baseline_entry(struct baseline *baseline, const char *emulator, const char *form)
{
	char *name = format("%s\t%s", emulator, form);
	struct known *entry = map_get(&baseline->by_name, name);
	if (!entry) {
		entry = allocate(1, sizeof *entry);
		*entry = (struct known){.emulator = duplicate(emulator), .form = duplicate(form)};
		map_set(&baseline->by_name, name, entry);
		APPEND(baseline->entries, entry);
	}
	free(name);
	return entry;
}

struct baseline baseline_read(const char *path)
{
	struct baseline baseline = {0};
	if (file_is_missing(path))
		return baseline;
	struct reader in = reader_open(path);
	if (!record_next(&in, 1) || !same(in.field[0], HEADER))
		die_at(path, 1, "want the line '" HEADER "'");
	while (record_next(&in, FIELDS)) {
		struct known *entry = baseline_entry(&baseline, in.field[EMULATOR], in.field[FORM]);
		if (entry->cases)
			die_at(path, in.line, "'%s' is listed twice", entry->form);
		entry->cases = record_number(&in, CASES);
		entry->cases_digest = duplicate(in.field[CASES_DIGEST]);
		entry->answers_digest = duplicate(in.field[ANSWERS_DIGEST]);
		entry->version = duplicate(in.field[VERSION]);
		entry->reason = duplicate(in.field[REASON]);
		if (!entry->cases || !*entry->reason)
			die_at(path, in.line, "'%s' needs cases and a reason", entry->form);
	}
	return baseline;
}

static int by_name(const void *left, const void *right)
{
	const struct known *a = *(struct known *const *)left, *b = *(struct known *const *)right;
	return same(a->emulator, b->emulator) ? strcmp(a->form, b->form)
	                                      : strcmp(a->emulator, b->emulator);
}

void baseline_write(struct baseline *baseline, const char *path)
{
	struct text text = {0};
	text_put(&text, HEADER "\n");
	SORT(baseline->entries, by_name);
	FOR_EACH (each, baseline->entries) {
		const struct known *entry = *each;
		if (entry->cases)
			text_printf(&text, "%s\t%s\t%" PRIu32 "\t%s\t%s\t%s\t%s\n", entry->emulator,
			            entry->form, entry->cases, entry->cases_digest, entry->answers_digest,
			            entry->version, entry->reason);
	}
	char *fresh = format("%s.%d", path, getpid());
	write_file(fresh, text_bytes(&text));
	if (rename(fresh, path))
		die_of_errno(path);
}
