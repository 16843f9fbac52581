/* Numbers and lists as a sentence has them. The strings last until exit. */
#pragma once

#include "lib/record/shape.h"

/* As in "two". */
const char *in_words(uint64_t number);
/* As in "the second", for the index 1. */
const char *ordinal(uint64_t index);
/* As in "a, b and c", with this in the place of "and". */
char *in_prose(word_list items, const char *conjunction);
