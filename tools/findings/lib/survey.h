/* What a script is made of, and whether two that fail need the same. */
#pragma once

#include "findings/lib/draft.h"
#include "lib/record/shape.h"

struct shape shape_of(const struct excerpt *script);
void shape_free(struct shape *shape);
/* The traits, and the types of parameters. An edit that brought in another might meet another bug.
 */
char *constructs_of(const struct excerpt *script);

/* The count that a word of a shape gives for a function with many parameters, or else 0. */
uint64_t parameters_in(const char *word);

bool same_shape(const struct shape *a, const struct shape *b);
/* Of two scripts that cannot be reduced: neither has anything that the other does without. */
bool need_the_same(const struct shape *a, const struct shape *b);
