#include "grade/driver-exec/answer.h"

#include "grade/driver-exec/request.h"
#include "lib/base/record.h"

static const struct {
	const char *word;
	enum outcome outcome;
} answers[] = {
    {"ok", OUTCOME_RETURN},
    {"trap", OUTCOME_TRAP},
    {"exception", OUTCOME_EXCEPTION},
    {"crash", OUTCOME_CRASH},
    {"refused", OUTCOME_REFUSED},
    {"unlinkable", OUTCOME_UNLINKABLE},
    {"unsupported", OUTCOME_UNSUPPORTED},
};

bool answer_read(char *line, const char *tag_prefix, size_t request, struct answer *answer)
{
	/* The engine may have left a line of its own unfinished. */
	char *rest = strstr(line, tag_prefix);
	if (!rest)
		return false;
	const char *number = next_word(&rest, ' ') + strlen(tag_prefix);
	const char *word = next_word(&rest, ' ');
	/* A driver may log the requests that it reads. */
	if (word && find_name(word, verbs, COUNT(verbs)) >= 0)
		return false;

	uint64_t answered;
	if (!parse_number(number, &answered) || answered != request)
		die("the driver did not answer request %zu in its turn", request);
	for (size_t i = 0; word && i < COUNT(answers); i++)
		if (same(word, answers[i].word)) {
			*answer = (struct answer){answers[i].outcome, rest ? rest : line + strlen(line)};
			return true;
		}
	die("the driver said '%s' to request %zu, which is no answer",
	    escape(bytes_of(word ? word : "")), request);
}

void answer_numbers(char *numbers, struct words *words)
{
	size_t count = 0;
	for (char *word; (word = next_word(&numbers, ' ')); count++) {
		uint64_t bits;
		bool is_negative = *word == '-';
		if (!parse_number(word + is_negative, &bits))
			die("the driver gave '%s' for a number", escape(bytes_of(word)));
		if (count < words->count)
			words->at[count].bits = is_negative ? -bits : bits;
	}
	if (count != words->count)
		die("the driver gave %zu numbers where the results make %zu", count, words->count);
}
