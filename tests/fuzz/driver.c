/* The lines that a driver prints. */
#include "fuzz.h"
#include "grade/driver-exec/answer.h"

void fuzz(struct bytes input)
{
	struct text line = {0};
	text_add(&line, input.data, input.size);
	struct answer answer;
	struct words words = {(struct word[2]){0}, 2, 2};
	if (answer_read(line.data, "0123abcd.", 1, &answer))
		answer_numbers(answer.words, &words);
}
