#include "findings/failure-group/prose.h"

const char *in_words(uint64_t number)
{
	static const char *const words[] = {"no",    "one",   "two",  "three", "four",   "five",  "six",
	                                    "seven", "eight", "nine", "ten",   "eleven", "twelve"};
	return number < COUNT(words) ? words[number] : format("%" PRIu64, number);
}

const char *ordinal(uint64_t index)
{
	static const char *const words[] = {"the first", "the second", "the third",    "the fourth",
	                                    "the fifth", "the sixth",  "the seventh",  "the eighth",
	                                    "the ninth", "the tenth",  "the eleventh", "the twelfth"};
	return index < COUNT(words) ? words[index] : format("number %" PRIu64, index + 1);
}

char *in_prose(word_list items, const char *conjunction)
{
	struct text prose = {0};
	text_put(&prose, "");
	for (size_t i = 0; i < items.count; i++)
		if (i && i + 1 == items.count)
			text_printf(&prose, " %s %s", conjunction, items.at[i]);
		else
			text_printf(&prose, i ? ", %s" : "%s", items.at[i]);
	return prose.data;
}
