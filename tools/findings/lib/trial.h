/* Tries candidates on the oracle and on the compiler. Many share one script, to save processes. */
#pragma once

#include "findings/lib/draft.h"
#include "lib/record/result.h"
#include "lib/record/verdict.h"
#include "lib/script/assertion.h"

/*
 * The command is run with one more word, as try.sh takes it, once the script is at the path. The
 * engine is the name by which a script asks for the lane's switches.
 */
void trials_start(const char *path, const char *engine, char **command);

struct trial {
	struct excerpt script;

	/* Set by answer_trials. */
	enum { INVALID, ENDLESS, LEFT_OPEN, GRADED } fate;
	LIST(struct result) answers; /* the oracle's, for each entry */
	enum nans nans;              /* the way to expect them */

	struct verdict_record verdict; /* on its last entry, from grade_trials */
};

void answer_trials(struct trial *trials, size_t count);
/*
 * Those that the oracle has answered, under these switches. A second opinion costs several more
 * runs of the oracle, so they are only screened: any that differs from the answer counts as a bug.
 */
void grade_trials(struct trial *trials, size_t count, const char *switches);
/* The same with the second opinion, which nothing that is reported may lack. */
void confirm_trials(struct trial *trials, size_t count, const char *switches);
/* From now on a compiler that is screened has a tenth of its time. */
void hurry_compiler(void);
/* From now on every trial gets the second opinion. False if they already did. */
bool stop_screening(void);
/* Both, one after the other. */
void run_trials(struct trial *trials, size_t count, const char *switches);
void free_trial(struct trial *trial);
/* Whether the compiler is to blame for what became of its last entry. */
bool shows_bug(const struct trial *trial);
/* Whether the code or the compiler did not end, so that it cost a whole time limit. */
bool has_timed_out(const struct trial *trial);
bool passes(const struct trial *trial);
bool fails_as(const struct trial *trial, const char *symptom, const char *message);
bool fails_alike(const struct trial *trial, const struct trial *model);
/* Lets scripts run for longer on the oracle. False if they already may run as long as any. */
bool raise_budget(void);

/* Writes a module's fields and its closing parenthesis. False if it cannot. */
typedef bool fields_writer(struct text *out, struct bytes binary, const void *context);
/* The script with the oracle's answers as expectations. Gives the count of its directives, or 0. */
size_t put_trial(struct text *out, const struct trial *trial, fields_writer *write,
                 const void *context);
/* The verdict on the last of so many directives. It puts the switches in front of the script. */
struct verdict_record grade_text(struct text *script, size_t directives, const char *switches);

/* Has the oracle say what value each expression last had. */
void trace_values(const struct excerpt *script);
/* At that place in the open function. If it is not known, it is of the type ANYREF and is zero. */
struct typed_value traced_value(const struct draft *draft, uint32_t place);
