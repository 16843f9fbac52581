/* The lines that a driver prints. */
#include "fuzz.h"
#include "grade/driver-exec/answer.h"

void fuzz(struct bytes input)
{
	struct text line = {0};
	text_add(&line, input.data, input.size);
	struct answer answer;
	if (answer_read(line.data, "0123abcd.", 1, &answer)) {
		next_value(&answer.words, V128);
		end_of_numbers(answer.words);
	}
}
