/* The record that diff-verdict writes for each directive. See docs/records.md. */
#pragma once

#include "lib/base/record.h"

enum verdict_field {
	VERDICT_LINE,
	VERDICT_KEYWORD,
	VERDICT_VERDICT,
	VERDICT_DETAIL,
	VERDICT_KIND,
	VERDICT_REASON,
	VERDICT_EXPORT,
	VERDICT_MODULE_KEY,
	VERDICT_KEY,
	VERDICT_SUSPECT,
	VERDICT_BLAME,
	VERDICT_SYMPTOM,
	VERDICT_EXPECTED,
	VERDICT_GOT,
	VERDICT_MARKS,
	VERDICT_NAMELESS_KEYS,
	VERDICT_DOUBT,
	VERDICT_REMEDY,
	VERDICT_FIELDS,
};

enum verdict { PASS, FAIL, DECLINED, UNSUPPORTED, SKIPPED, VERDICTS };
static const char *const verdict_names[] = {"pass", "fail", "declined", "unsupported", "skipped"};

/* A finer division of the verdicts. */
enum verdict_kind {
	RAN_RIGHT,
	REJECTED_INVALID,
	NOTHING_TO_RUN,
	RAN_WRONG,
	ACCEPTED_INVALID,
	COULD_NOT_RUN,
	CLEAN_DECLINE,
	COMPILER_CRASH,
	NOT_MODELLED,
	NOT_APPLICABLE,
	VERDICT_KINDS,
};

static const char *const kind_names[] = {
    "ran-right",     "rejected-invalid", "nothing-to-run", "ran-wrong",    "accepted-invalid",
    "could-not-run", "clean-decline",    "compiler-crash", "not-modelled", "not-applicable",
};

enum verdict verdict_of(enum verdict_kind kind);

/* Whose fault a failure is. The detail begins with this word. */
enum blame {
	NO_BLAME,
	BLAME_MISCOMPILE,
	BLAME_LEFT_OPEN,
	BLAME_WRONG_EXPECTATION,
	BLAME_UNCONFIRMED,
	BLAME_EMULATOR,
	BLAMES,
};

static const char *const blame_names[] = {
    "", "miscompile", "left-open", "wrong-expectation", "unconfirmed", "emulator",
};

/* How a directive failed. */
enum symptom {
	NO_SYMPTOM,
	SYMPTOM_WRONG_VALUE,
	SYMPTOM_MISSING_TRAP,
	SYMPTOM_STRAY_TRAP,
	SYMPTOM_WRONG_TRAP,
	SYMPTOM_MISSING_EXCEPTION,
	SYMPTOM_STRAY_EXCEPTION,
	SYMPTOM_CRASH,
	SYMPTOM_HANG,
	SYMPTOM_BROKEN_CONVENTION,
	SYMPTOM_ACCEPTED_INVALID,
	SYMPTOM_VALID_TODAY, /* the script calls it invalid, as an older WebAssembly did */
	SYMPTOM_MISSING_LINK_ERROR,
	SYMPTOM_STRAY_LINK_ERROR,
	SYMPTOM_NOTHING_TO_RUN,
	SYMPTOMS,
};

/* As in "stray-trap". */
const char *symptom_name(enum symptom symptom);
/* As in "stray traps", for a heading. */
const char *symptom_plural(enum symptom symptom);
/* A crash, a hang or a broken convention: the code did what no WebAssembly can. */
bool is_wild(enum symptom symptom);

/* The doubt of a verdict that is intermittent. */
#define DID_NOT_REPEAT "it happened on one attempt, and not again on another"

/* In a record to be written, a string that is NULL counts as empty. */
struct verdict_record {
	uint32_t line;
	enum verdict_kind kind;
	const char *keyword, *export, *module_key, *key;
	const char *nameless_module_key, *nameless_key; /* the same two digests, without $names */
	const char *detail;                             /* for people */
	const char *reason; /* the detail without lines or opinions, which is what a baseline keeps */

	/* Of a failure. */
	enum blame blame;
	enum symptom symptom;
	const char *expected; /* as in a directive; the oracle's result, if the script's cannot apply */
	const char *got;      /* the outcome and its detail, as in "return i32:4" */
	const char *suspect;  /* an instruction, which verdict-suspect may add */
	bool is_intermittent; /* it crashed or hung, and on the second attempt did not */

	/*
	 * Why an unconfirmed failure or an unsettled skip is so, in words that many can share. Any
	 * other failure has a doubt only if one oracle was believed alone.
	 */
	const char *doubt;
	const char *remedy; /* a setting that would settle the doubt, if there is one */

	bool is_look;    /* at a global or at effects, and so no call */
	bool is_counted; /* among the assertions of a report. This is in no record. */
	/* Of a skip. */
	bool follows_decline; /* clean declines are its only cause */
	bool is_unsettled;    /* it differs from the script, and no oracle could say if it is right */
};

/* The names of the fields in their order, ended by NULL. */
extern const char *const verdict_fields[];

/* Of the reader's current record, once. The strings borrow its buffer. */
struct verdict_record verdict_read(const struct reader *in);
/* The same, with strings that last until exit. */
struct verdict_record verdict_copy(struct verdict_record verdict);
void verdict_write(FILE *out, const struct verdict_record *verdict);
