/* Random values for generated scripts. What is drawn depends on the seed alone. */
#pragma once

#include "lib/record/value.h"

void seed_with(const char *name);
uint32_t draw_below(size_t limit);
bool chance(uint32_t percent);
#define DRAW_FROM(array) (array)[draw_below(COUNT(array))]

struct typed_value number(enum value_type type, uint64_t bits);
/* One with no pattern to it, and no NaN. */
struct typed_value draw_ordinary(enum value_type type);
/* Numbers at the edges of their type, and of the immediates that instruction sets can encode. */
size_t edge_count(enum value_type type);
struct typed_value edge(enum value_type type, size_t index);
struct typed_value draw_edge(enum value_type type);
/* Its lanes, of any one shape, are mostly at their edges. */
struct typed_value draw_vector(void);

static inline bool is_float(enum value_type type)
{
	return type == F32 || type == F64;
}
