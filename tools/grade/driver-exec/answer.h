/* What a driver prints: TAG ANSWER [WORDS], with the tag of the request. */
#pragma once

#include "lib/record/outcome.h"
#include "lib/wrapper/wrapper.h"

struct answer {
	enum outcome outcome; /* OUTCOME_RETURN for `ok` */
	char *words;          /* borrows the line */
};

/* False for a line that is no answer. Dies if it is malformed, or is for another request. */
bool answer_read(char *line, const char *tag_prefix, size_t request, struct answer *answer);
/* Sets the bits of each word. Dies unless there are just so many numbers. */
void answer_numbers(char *numbers, struct words *words);
