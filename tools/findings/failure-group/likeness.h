/* Whether two failures show one bug, judged by how they fail and what their scripts are made of. */
#pragma once

#include "findings/failure-group/case.h"

bool same_symptom(const struct failure *a, const struct failure *b);
bool same_lane_and_symptom(const struct failure *a, const struct failure *b);
/* The compiler crashed, and said something by which to tell this crash from others. */
bool is_crash_with_words(const struct failure *failure);

bool same_shape(const struct shape *a, const struct shape *b);
/* It needs one operator and nothing else, so that operator is wrong wherever it stands. */
bool is_one_operator(const struct shape *shape);

/* Evidence: the same lane and symptom, and neither script needs what the other does without. */
bool is_same_bug(const struct failure *one, const struct shape *its_shape,
                 const struct failure *other, const struct shape *other_shape);

/* The rest are guesses. They save time and shorten the list, and never make a failure known. */

/* The larger has each part that matters in the smaller, or another operator of its family. */
bool resembles(const struct shape *smaller, const struct shape *larger);
/* The larger of two reduced cases has all that the smaller needs to fail. */
bool seems_to_cover(const struct triage_case *smaller, const struct triage_case *larger);
