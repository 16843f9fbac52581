/* The number literals of the text format, as bits. */
#pragma once

#include "lib/base/base.h"

/* Each is false for a literal that is malformed or out of range. */
bool parse_integer(struct bytes literal, uint32_t width, uint64_t *bits);
bool parse_float(struct bytes literal, uint32_t width, uint64_t *bits);
