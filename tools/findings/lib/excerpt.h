/* Part of a script: one directive, and what it needs of those before it. */
#pragma once

#include "lib/record/plan.h"

struct entry {
	uint32_t number; /* of its directive in the whole script */
	enum action action;
	uint32_t instance;            /* the number of the module that it acts on, or 0 */
	const char *name, *arguments; /* as in its records */
	const char *keyword, *expected;
	/* It is the call that led to a step of a recording. That cannot run without all before it. */
	bool stands_for_recording;

	/* Of a module. */
	struct text binary; /* empty if no assembler could read it */
	bool is_hosted;
	LIST(struct provider {
		struct bytes name;
		uint32_t number;
	}) providers;
};

/* The last entry is the directive in question. Each owns its binary, and nothing else. */
struct excerpt {
	struct entry *at;
	size_t count, capacity;
};

/* A row for parse_flags, and its help, for each filter that reads an excerpt. */
struct excerpt_choice {
	const char *folder, *number;
	bool keeps_all;
};
/* clang-format off */
#define EXCERPT_FLAGS(choice)                                                                      \
	{"modules", &(choice).folder, NULL}, {"number", &(choice).number, NULL},                       \
	{"all", NULL, &(choice).keeps_all}
/* clang-format on */
#define EXCERPT_USAGE                                                                               \
	"  --modules FOLDER  has a script's modules, wast-split's records as 'split', and its 'plan'\n" \
	"  --number N        of the directive; by default the last. With it come the earlier ones\n"    \
	"                    that write state which it may read, and their modules\n"                   \
	"  --all             keep every earlier action on those modules, whatever its code may do\n"

struct excerpt excerpt_cut(const char *folder, uint64_t number, bool keeps_all);
struct excerpt excerpt_read(struct excerpt_choice choice);
struct excerpt excerpt_copy(const struct excerpt *excerpt);
void excerpt_remove(struct excerpt *excerpt, size_t place);
/* Keeps only so many entries, from the first. */
void excerpt_shorten(struct excerpt *excerpt, size_t count);
void excerpt_free(struct excerpt *excerpt);
bool can_be_edited(const struct excerpt *excerpt);
/* NULL if there is none. */
struct entry *entry_numbered(const struct excerpt *excerpt, uint32_t number);

static inline struct entry *last_entry(const struct excerpt *excerpt)
{
	return &excerpt->at[excerpt->count - 1];
}
