/* Whether two failures show one bug, judged by how they fail and what their scripts are made of. */
#pragma once

#include "findings/failure-group/case.h"

bool same_symptom(const struct failure *a, const struct failure *b);
bool same_lane_and_symptom(const struct failure *a, const struct failure *b);
/* The compiler crashed, and said something by which to tell this crash from others. */
bool is_crash_with_words(const struct failure *failure);

/* It needs one operator and nothing else, so that operator is wrong wherever it stands. */
bool is_one_operator(const struct shape *shape);
/* Unless it stands alone, plain arithmetic only keeps values alive or carries them to the result.
 */
bool is_carrier(const struct shape *shape, const char *name);

/* The same lane, symptom and cure, and neither script needs what the other does without. */
bool is_same_bug(const struct evidence *a, const struct evidence *b);

/* These two are guesses. They save time and shorten the list, and never make a failure known. */

/* The larger has each part that matters in the smaller, or another operator of its family. */
bool resembles(const struct shape *smaller, const struct shape *larger);
/* Of reduced scripts: they have one symptom and a cure in common, and differ only in lesser parts.
 */
bool seem_one_bug(const struct evidence *a, const struct evidence *b);
