#include "lib/base/record.h"

#include <ctype.h>

struct reader reader_open(const char *path)
{
	if (!path || same(path, "-"))
		return (struct reader){.file = stdin, .name = "<stdin>"};
	FILE *file = fopen(path, "re");
	if (!file)
		die_of_errno(path);
	return (struct reader){.file = file, .name = path};
}

static char *next_line(struct reader *in)
{
	ssize_t size = getline(&in->buffer, &in->capacity, in->file);
	if (size < 0) {
		if (ferror(in->file))
			die_of_errno(in->name);
		return NULL;
	}
	char *line = in->buffer;
	in->line++;
	if (strlen(line) != (size_t)size)
		die_at(in->name, in->line, "this line has a NUL byte; is the file damaged, or UTF-16?");
	while (size > 0 && (line[size - 1] == '\n' || line[size - 1] == '\r'))
		line[--size] = '\0';
	return in->line == 1 && after(line, "\xef\xbb\xbf") ? line + 3 : line;
}

bool record_next(struct reader *in, size_t least_fields)
{
	char *rest;
	do
		rest = next_line(in);
	while (rest && !*rest);
	if (!rest) {
		if (in->file != stdin)
			fclose(in->file);
		free(in->buffer);
		in->buffer = NULL;
		return false;
	}

	char *end = rest + strlen(rest);
	for (in->count = 0; rest <= end && in->count < MAX_FIELDS; in->count++) {
		in->field[in->count] = rest;
		rest = strchrnul(rest, '\t');
		*rest++ = '\0';
	}
	for (size_t i = in->count; i < MAX_FIELDS; i++)
		in->field[i] = end;
	record_require(in, least_fields);
	return true;
}

void reader_end(struct reader *in)
{
	if (record_next(in, 1))
		die_at(in->name, in->line, "this record is one too many");
}

bool record_load(const char *path, size_t least_fields, struct reader *in)
{
	if (file_is_missing(path))
		return false;
	*in = reader_open(path);
	if (!record_next(in, least_fields))
		die("%s is empty", path);
	return true;
}

void record_save(const char *path, char *record)
{
	char *draft = format("%s.new", path);
	write_file(draft, bytes_of(record));
	if (rename(draft, path))
		die_of_errno(path);
	free(draft);
	free(record);
}

void record_require(const struct reader *in, size_t least_fields)
{
	if (in->count < least_fields)
		die_at(in->name, in->line, "want %zu fields, got %zu", least_fields, in->count);
}

uint32_t record_number(const struct reader *in, size_t field)
{
	uint64_t number;
	if (!parse_number(in->field[field], &number) || number > UINT32_MAX)
		die_at(in->name, in->line, "field %zu is not a number: '%s'", field + 1, in->field[field]);
	return (uint32_t)number;
}

int record_choice(const struct reader *in, size_t field, const char *const *names, size_t count)
{
	int choice = find_name(in->field[field], names, count);
	if (choice < 0)
		die_at(in->name, in->line, "field %zu is not known: '%s'", field + 1, in->field[field]);
	return choice;
}

/* The length of the character that starts here, or 0 unless terminals, JSON and XML all take it. */
static size_t printable_length(const uint8_t *at, size_t left)
{
	static const uint32_t least[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
	if (*at < 0x80)
		return *at >= ' ' && *at != 0x7f;
	size_t length = *at >= 0xf8 ? 0 : *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : *at >= 0xc0 ? 2 : 0;
	if (length == 0 || length > left)
		return 0;
	uint32_t code = *at & (0x7fu >> length);
	for (size_t i = 1; i < length; i++) {
		if ((at[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (at[i] & 0x3fu);
	}
	bool reserved = (code >= 0xd800 && code <= 0xdfff) || code == 0xfffe || code == 0xffff;
	return code >= least[length] && code <= 0x10ffff && !reserved ? length : 0;
}

void escape_into(struct text *field, struct bytes raw)
{
	for (size_t i = 0; i < raw.size;) {
		uint8_t byte = raw.data[i];
		size_t length = printable_length(raw.data + i, raw.size - i);
		if (byte == '\\' || byte == '\t' || byte == '\n')
			text_put(field, byte == '\\' ? "\\\\" : byte == '\t' ? "\\t" : "\\n");
		else if (length)
			text_add(field, raw.data + i, length);
		else
			text_printf(field, "\\x%02x", byte);
		i += length ? length : 1;
	}
}

char *escape(struct bytes raw)
{
	struct text field = {0};
	text_clear(&field);
	escape_into(&field, raw);
	return field.data;
}

struct text unescape(const char *field)
{
	struct text raw = {0};
	text_clear(&raw);
	for (const char *at = field; *at; at++) {
		uint8_t byte = (uint8_t)*at;
		if (byte == '\\' && at[1] == 'x' && isxdigit((uint8_t)at[2]) && isxdigit((uint8_t)at[3])) {
			byte = (uint8_t)strtoul((char[]){at[2], at[3], '\0'}, NULL, 16);
			at += 3;
		} else if (byte == '\\' && at[1]) {
			at++;
			byte = *at == 't' ? '\t' : *at == 'n' ? '\n' : (uint8_t)*at;
		}
		text_add_byte(&raw, byte);
	}
	return raw;
}

char *next_word(char **list, char separator)
{
	return *list && **list ? strsep(list, (char[]){separator, '\0'}) : NULL;
}

void record_print(FILE *out, const struct reader *in)
{
	for (size_t i = 0; i < in->count; i++) {
		fputs(in->field[i], out);
		fputc(i + 1 < in->count ? '\t' : '\n', out);
	}
}
