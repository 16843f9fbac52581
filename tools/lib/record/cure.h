/* How a failure depends on the compiler's switches: is-known needs cures. */
#pragma once

#include "lib/base/record.h"

/* Each string is words with spaces between. */
struct cure {
	bool is_known;     /* the failure came again when it was cut out, so switches could be tried */
	const char *needs; /* those of its script's switches without which it does not fail */
	const char *cures; /* each of these, added to those, makes it pass */
};
#define UNKNOWN_CURE ((struct cure){false, "", ""})

/* False if there is no such file. The strings last until exit. */
bool cure_read(const char *path, struct cure *cure);
/* The file appears whole. */
void cure_save(const char *path, const struct cure *cure);
bool same_cure(const struct cure *a, const struct cure *b);
/* Some switch cures both, or none cures either. */
bool share_a_cure(const struct cure *a, const struct cure *b);
