#include "lib/record/cure.h"

#include "lib/record/shape.h"

bool cure_read(const char *path, struct cure *cure)
{
	struct reader in;
	if (!record_load(path, 3, &in))
		return false;
	*cure =
	    (struct cure){record_number(&in, 0) != 0, duplicate(in.field[1]), duplicate(in.field[2])};
	reader_end(&in);
	return true;
}

void cure_save(const char *path, const struct cure *cure)
{
	record_save(path, format("%d\t%s\t%s\n", cure->is_known, cure->needs, cure->cures));
}

bool same_cure(const struct cure *a, const struct cure *b)
{
	return a->is_known == b->is_known && same(a->cures, b->cures) &&
	       has_words(a->needs, b->needs) && has_words(b->needs, a->needs);
}

bool share_a_cure(const struct cure *a, const struct cure *b)
{
	bool shares = !*a->cures && !*b->cures;
	word_list cures = words_in(a->cures);
	FOR_EACH (cure, cures)
		shares |= has_word(b->cures, *cure);
	free(cures.at);
	return shares;
}
