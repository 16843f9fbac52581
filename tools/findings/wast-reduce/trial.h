/* Tries candidates on the oracle and on the compiler. Many share one script, to save processes. */
#pragma once

#include "findings/wast-reduce/tree.h"
#include "lib/record/verdict.h"
#include "lib/wasm/value.h"

/* The command is run with one more word, "answer" or "grade", once the script is at the path. */
void trials_start(const char *path, char **command);

struct trial {
	struct node *script; /* whose actions are bare */

	/* Set by run_trials. */
	enum { INVALID, ENDLESS, LEFT_OPEN, GRADED } fate;
	struct text asserted;          /* the script, expecting what the oracle gave */
	struct verdict_record verdict; /* on its last directive */
};

void run_trials(struct trial *trials, size_t count);
void free_trial(struct trial *trial);
/* Lets scripts run for longer on the oracle. False if they already may run as long as any. */
bool give_more_fuel(void);

/* Has the oracle say what value each expression last had. */
void trace_values(const struct node *script);
bool has_value(const struct node *expression);
/* A new constant: the expression's value, or zero if it never ran. */
struct node *value_of(const struct node *expression, enum value_type type);
