/* Calls and reads of globals: made directly where the driver passes every type, or by a wrapper. */
#pragma once

#include "grade/driver-exec/request.h"

/* Finds the exports that need a wrapper, and gives a note to each call that cannot be made. */
void plan_calls(struct driver *driver, struct plan *plan);
bool is_wrapped(const struct driver *driver, const struct step *step);
void request_call(struct requests *requests, const struct step *step);
/* The values for which these numbers stand, as a result spells them. */
char *spell_results(const struct driver *driver, const struct step *step, char *numbers);
