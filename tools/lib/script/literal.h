/* Writes values and strings as a script spells them. */
#pragma once

#include "lib/record/value.h"

/* As in (i32.const 1). A null reference needs its exact type. */
void put_constant(struct text *out, struct typed_value value);
/* A float's literal alone. */
void put_float(struct text *out, uint64_t bits, bool is_double);
void put_string(struct text *out, struct bytes string);
