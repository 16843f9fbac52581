/*
 * Tab-separated records, one to a line.
 *
 * In a field, backslash, tab and newline are \\, \t and \n, and any other byte that is not part of
 * printable UTF-8 is \xNN. Filters keep fields in that form, which is safe in any C string, and
 * unescape only what they hand to the system.
 */
#pragma once

#include "lib/base/base.h"

enum { MAX_FIELDS = 24 };

struct reader {
	FILE *file;
	const char *name;
	size_t line;
	/* Fields borrow the buffer until the next record; those past the count are empty. */
	char *field[MAX_FIELDS];
	size_t count;
	char *buffer;
	size_t capacity;
};

/* The path NULL or "-" is standard input. */
struct reader reader_open(const char *path);
/* Passes over a byte-order mark, carriage returns and empty lines. Closes the file at its end. */
bool record_next(struct reader *in, size_t least_fields);
/* Closes the file, which must have no more records. */
void reader_end(struct reader *in);
/* For a file of one record, which appears whole. False if it is missing. Saving frees the record.
 */
bool record_load(const char *path, size_t least_fields, struct reader *in);
void record_save(const char *path, char *record);
void record_require(const struct reader *in, size_t least_fields);
uint32_t record_number(const struct reader *in, size_t field);
/* The position of a field's text in a table of names; any other text is an error. */
int record_choice(const struct reader *in, size_t field, const char *const *names, size_t count);
#define RECORD_CHOICE(in, field, names) record_choice(in, field, names, COUNT(names))

/* Writes the current record, whose fields the caller may have replaced. */
void record_print(FILE *out, const struct reader *in);

void escape_into(struct text *field, struct bytes raw);
char *escape(struct bytes raw);
struct text unescape(const char *field);

/* Cuts the next word off a list in place, and returns it; NULL at the end. */
char *next_word(char **list, char separator);
