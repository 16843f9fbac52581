/* The record that wast-split writes for each directive. See docs/records.md. */
#pragma once

#include "lib/base/record.h"
#include "lib/record/outcome.h"

enum action {
	ACTION_INSTANTIATE,
	ACTION_DEFINE,   /* compile a valid module */
	ACTION_VALIDATE, /* offer an invalid one */
	ACTION_LINK,     /* offer one whose imports do not match */
	ACTION_REGISTER,
	ACTION_INVOKE,
	ACTION_GET,
	ACTION_FILL,    /* write to a memory */
	ACTION_EFFECTS, /* look at the calls to stand-ins and the changes to a memory */
	ACTION_CHECKSUM,
	/* In a recording, these end the call of the import that was called last and still waits. */
	ACTION_RESUME,
	ACTION_ABORT,
	ACTION_THROW,
	ACTION_NONE,
};

static const char *const action_names[] = {
    [ACTION_INSTANTIATE] = "instantiate",
    [ACTION_DEFINE] = "define",
    [ACTION_VALIDATE] = "validate",
    [ACTION_LINK] = "link",
    [ACTION_REGISTER] = "register",
    [ACTION_INVOKE] = "invoke",
    [ACTION_GET] = "get",
    [ACTION_FILL] = "fill",
    [ACTION_EFFECTS] = "effects",
    [ACTION_CHECKSUM] = "checksum",
    [ACTION_RESUME] = "resume",
    [ACTION_ABORT] = "abort",
    [ACTION_THROW] = "throw",
    [ACTION_NONE] = "none",
};

/* Whether a compiler is given the action's module. */
static inline bool compiles_module(enum action action)
{
	return action == ACTION_INSTANTIATE || action == ACTION_DEFINE || action == ACTION_VALIDATE;
}

static inline bool offers_module(enum action action)
{
	return compiles_module(action) || action == ACTION_LINK;
}

static inline bool links_imports(enum action action)
{
	return action == ACTION_INSTANTIATE || action == ACTION_LINK;
}

static inline bool uses_export(enum action action)
{
	return action == ACTION_INVOKE || action == ACTION_GET;
}

/* Whether the harness carries it out on an instance, with none of the compiler's code. */
static inline bool is_host_action(enum action action)
{
	return action == ACTION_FILL || action == ACTION_EFFECTS || action == ACTION_CHECKSUM;
}

static inline bool ends_import(enum action action)
{
	return action == ACTION_RESUME || action == ACTION_ABORT || action == ACTION_THROW;
}

/* The keyword of a directive whose action is to stop at the call of an import. */
#define ASSERT_IMPORT "assert_import"
/* All of `imports`, in every directive of a recording. */
#define RECORDED "="

/* First in `imports`, if the functions that nothing provides get stand-ins. */
#define HOSTED "+"
/* In `imports`, for a name that is not known or cannot be listed. */
#define ANY_MODULE "*"

/* Each string is a field, with its escapes. */
struct directive {
	uint32_t number, line;
	const char *keyword;
	enum action action;
	uint32_t instance;      /* the number of the directive that made it, or 0 */
	const char *name;       /* of a module's file, an export or a registration */
	const char *arguments;  /* of a call */
	const char *note;       /* empty, or why the action cannot be taken */
	const char *imports;    /* the quoted module names that its text imports from */
	const char *identifier; /* the $name of the instance that it makes, without the $ */

	/* What only diff-verdict, the oracle and the reports may see. */
	const char *expected, *module_key, *key;
	const char *nameless_module_key, *nameless_key; /* as the keys, but blind to $names */
	struct span {
		uint32_t from, to;
	} span; /* of bytes in the script */
};

/* The strings last until the next record. */
bool directive_next(struct reader *in, struct directive *directive);
/* Leaves out the expectation and the keys, so it also takes a record that was cut before them. */
bool directive_next_action(struct reader *in, struct directive *directive);
/* With strings that last. */
struct directive directive_copy(struct directive directive);
void directive_print(FILE *out, const struct directive *directive);

/* A note is the outcome that an action has without being taken, and the reason. */
char *note_of(enum outcome outcome, const char *reason, ...) PRINTF_LIKE(2);
/* OUTCOME_PENDING for an empty note. */
enum outcome note_outcome(const char *note);
const char *note_reason(const char *note);

enum directive_field {
	DIRECTIVE_NUMBER,
	DIRECTIVE_LINE,
	DIRECTIVE_KEYWORD,
	DIRECTIVE_ACTION,
	DIRECTIVE_INSTANCE,
	DIRECTIVE_NAME,
	DIRECTIVE_ARGUMENTS,
	DIRECTIVE_NOTE,
	DIRECTIVE_EXPECTED,
	DIRECTIVE_MODULE_KEY,
	DIRECTIVE_KEY,
	DIRECTIVE_SPAN,
	DIRECTIVE_IMPORTS,
	DIRECTIVE_NAMELESS_MODULE_KEY,
	DIRECTIVE_NAMELESS_KEY,
	DIRECTIVE_IDENTIFIER,
	DIRECTIVE_FIELDS,
};

/* The names of the fields in their order, ended by NULL. */
extern const char *const directive_fields[];
