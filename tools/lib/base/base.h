/* What every filter needs: errors, memory, growing lists and text, whole files, flags. */
#pragma once

#include "lib/base/bytes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

/* Exit statuses mirror diff's. */
enum { EXIT_DIFFERENT = 1, EXIT_TROUBLE = 2 };

/* A message that starts with "file:line:" is printed as it is; others get the filter's name. */
_Noreturn void die(const char *message, ...) PRINTF_LIKE(1);
_Noreturn void die_at(const char *file, size_t line, const char *message, ...) PRINTF_LIKE(3);
_Noreturn void die_of_errno(const char *what);

void *resize(void *memory, size_t count, size_t size);
char *duplicate(const char *text);
char *format(const char *pattern, ...) PRINTF_LIKE(1);

#define LIST(type)                                                                                 \
	struct {                                                                                       \
		type *at;                                                                                  \
		size_t count, capacity;                                                                    \
	}
#define APPEND(list, ...)                                                                          \
	((list).at = make_room((list).at, (list).count, &(list).capacity, sizeof *(list).at),          \
	 (list).at[(list).count++] = __VA_ARGS__)
#define FOR_EACH(item, list)                                                                       \
	for (__typeof__(&*(list).at) item = (list).at; item && item < (list).at + (list).count; item++)
#define SORT(list, compare)                                                                        \
	((list).count ? qsort((list).at, (list).count, sizeof *(list).at, compare) : (void)0)
/* For SORT, on a list of strings. */
int by_text(const void *a, const void *b);
void *make_room(void *items, size_t count, size_t *capacity, size_t size);

/* A growing buffer. It may hold any bytes, and a NUL always follows them. */
struct text {
	char *data;
	size_t size, capacity;
};
void text_add(struct text *text, const void *data, size_t size);
void text_put(struct text *text, const char *string);
void text_add_byte(struct text *text, uint8_t byte);
void text_printf(struct text *text, const char *pattern, ...) PRINTF_LIKE(2);
void text_clear(struct text *text);
const char *text_string(const struct text *text);
struct bytes text_bytes(const struct text *text);

bool same(const char *a, const char *b);
/* What follows the prefix, or NULL if the text does not start with it. */
const char *after(const char *text, const char *prefix);
bool parse_number(const char *text, uint64_t *number);
/* The position of a name in a table, or -1. */
int find_name(const char *name, const char *const *names, size_t count);

/* The path "-" is standard input. The caller frees the data. */
struct text read_file(const char *path);
void write_file(const char *path, struct bytes content);
FILE *create_file(const char *path);
/* Dies unless everything written has got out. */
void close_file(FILE *file, const char *name);
bool file_exists(const char *path);
/* Not the opposite: a file that cannot be reached, or a link to nothing, is not missing. */
bool file_is_missing(const char *path);

struct flag {
	const char *name;
	const char **value; /* for a flag that takes one */
	bool *present;      /* for one that does not */
};
/* Handles --help too. The table ends with a zeroed row. Returns the operands, ended by NULL. */
char **parse_flags(int argc, char **argv, const char *usage, const struct flag *flags);
uint64_t flag_number(const char *name, const char *value);
