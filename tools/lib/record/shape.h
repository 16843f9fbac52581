/* What a script is made of, by which failures are grouped: size uses operators plumbing traits. */
#pragma once

#include "lib/base/record.h"

/* Each string is a sorted set of words, with spaces between. */
struct shape {
	uint32_t size;
	uint32_t uses;         /* of operators, each counted as often as it stands */
	const char *operators; /* instructions that compute something particular, such as i32.rotl */
	const char *plumbing;  /* control, calls, variables, plain accesses and types */
	const char *traits;    /* what makes a module another case altogether, such as memory64 */
};

/* False if there is no such file. The strings last until exit. */
bool shape_read(const char *path, struct shape *shape);
/* The file appears whole. */
void shape_save(const char *path, const struct shape *shape);

bool has_word(const char *words, const char *word);
bool has_words(const char *words, const char *wanted);
size_t count_words(const char *words);

typedef LIST(const char *) word_list;
/* The words last until exit. The caller frees the list. */
word_list words_in(const char *words);
/* With a space before it, unless it is the first. An empty word adds nothing. */
void add_word(struct text *words, const char *word);
