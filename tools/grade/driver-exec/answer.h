/* What a driver prints: TAG ANSWER [WORDS], with the tag of the request. */
#pragma once

#include "lib/record/outcome.h"
#include "lib/wasm/value.h"

#include <stddef.h>

struct answer {
	enum outcome outcome; /* OUTCOME_RETURN for `ok`, and OUTCOME_PENDING for `import` */
	char *words;          /* borrows the line */
};

/* False for a line that is no answer. Dies if it is malformed, or is for another request. */
bool answer_read(char *line, const char *tag_prefix, size_t request, struct answer *answer);
/* These take an answer's words in turn, and die unless the driver gave just the numbers asked for.
 */
uint64_t next_number(char **numbers);
struct value next_value(char **numbers, enum value_type type);
void end_of_numbers(char *numbers);
