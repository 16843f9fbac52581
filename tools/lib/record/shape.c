#include "lib/record/shape.h"

#include "lib/base/map.h"

bool shape_read(const char *path, struct shape *shape)
{
	struct reader in;
	if (!record_load(path, 5, &in))
		return false;
	*shape = (struct shape){record_number(&in, 0), record_number(&in, 1), duplicate(in.field[2]),
	                        duplicate(in.field[3]), duplicate(in.field[4])};
	reader_end(&in);
	return true;
}

void shape_save(const char *path, const struct shape *shape)
{
	record_save(path, format("%" PRIu32 "\t%" PRIu32 "\t%s\t%s\t%s\n", shape->size, shape->uses,
	                         shape->operators, shape->plumbing, shape->traits));
}

static const char *past_word(const char *words)
{
	words += strcspn(words, " ");
	return words + (*words == ' ');
}

/* Only the first word of `word` counts. */
bool has_word(const char *words, const char *word)
{
	size_t size = strcspn(word, " ");
	for (; *words; words = past_word(words))
		if (strcspn(words, " ") == size && !strncmp(words, word, size))
			return true;
	return false;
}

bool has_words(const char *words, const char *wanted)
{
	for (; *wanted; wanted = past_word(wanted))
		if (!has_word(words, wanted))
			return false;
	return true;
}

size_t count_words(const char *words)
{
	size_t count = 0;
	for (; *words; words = past_word(words))
		count++;
	return count;
}

word_list words_in(const char *words)
{
	static struct map known;
	word_list list = {0};
	char *copy = duplicate(words), *rest = copy;
	for (const char *word; (word = strsep(&rest, " "));)
		if (*word)
			APPEND(list, map_intern(&known, word));
	free(copy);
	return list;
}

void add_word(struct text *words, const char *word)
{
	text_printf(words, "%s%s", words->size && *word ? " " : "", word);
}
