#include "grade/wast-split/switches.h"

#include "lib/base/record.h"

static const char opening[] = ";; switches for ", blanks[] = " \t";

/* Anything else that starts in this way is an ordinary comment. */
static void add_records(struct text *records, size_t line_number, char *line)
{
	char *rest, *engine = strtok_r(line + strlen(opening), blanks, &rest);
	if (!engine || engine[strlen(engine) - 1] != ':')
		return;
	engine[strlen(engine) - 1] = '\0';
	for (const char *word; *engine && (word = strtok_r(NULL, blanks, &rest));) {
		text_printf(records, "%zu\t", line_number);
		escape_into(records, bytes_of(engine));
		text_put(records, "\t");
		escape_into(records, bytes_of(word));
		text_put(records, "\n");
	}
}

void write_switches(struct bytes script, const char *folder)
{
	if (!memmem(script.data, script.size, opening, strlen(opening)))
		return;
	struct text copy = {0}, records = {0};
	text_add(&copy, script.data, script.size);
	char *rest = copy.data + (after(copy.data, "\xef\xbb\xbf") ? 3 : 0);
	for (size_t number = 1; rest; number++) {
		char *line = strsep(&rest, "\n");
		line += strspn(line, blanks);
		line[strcspn(line, "\r")] = '\0';
		if (after(line, opening))
			add_records(&records, number, line);
	}
	char *path = format("%s/switches", folder);
	if (records.size)
		write_file(path, text_bytes(&records));
	free(path);
	free(records.data);
	free(copy.data);
}
