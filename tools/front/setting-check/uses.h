/* The names of the variables that a makefile or a shell script reads. */
#pragma once

#include "lib/base/map.h"

struct uses {
	struct map names;
	LIST(char *) computed; /* patterns for names that are put together, as in $(cc_$(ARCH)) */
	LIST(char *) switches; /* patterns for those that an adapter lets through to its compiler */
};

/* The line has no comment. */
void note_uses(struct uses *uses, const char *line);
bool is_used(const struct uses *uses, const char *name);
bool is_switch(const struct uses *uses, const char *name);
/* The name in capitals that was most likely meant, or NULL. */
const char *nearest_name(const struct uses *uses, const char *name);

/* The lines of a file, joined where they are continued, without comments. The text is cut up. */
struct line {
	const char *text;
	size_t number;
};
typedef LIST(struct line) line_list;
line_list lines_of(char *text);

#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
bool has_lower_case(const char *name);
