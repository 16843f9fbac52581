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
    {"import", OUTCOME_PENDING},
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

uint64_t next_number(char **numbers)
{
	const char *word = next_word(numbers, ' ');
	if (!word)
		die("the driver gave too few numbers");
	uint64_t bits;
	bool is_negative = *word == '-';
	if (!parse_number(word + is_negative, &bits))
		die("the driver gave '%s' for a number", escape(bytes_of(word)));
	return is_negative ? -bits : bits;
}

struct value next_value(char **numbers, enum value_type type)
{
	uint64_t low = next_number(numbers);
	return (struct value){low, type == V128 ? next_number(numbers) : 0};
}

void end_of_numbers(char *numbers)
{
	if (next_word(&numbers, ' '))
		die("the driver gave too many numbers");
}
