/* What a wrapper must know of a parameter beyond its value_type. */
#pragma once

#include "lib/wrapper/wrapper.h"

enum { EXTERN_CODE = 0x6f, ANY_CODE = 0x6e };

struct parameter {
	struct bytes heap_type;
	bool is_nullable, takes_hosts;
};

struct cursor parameters_of(struct wasm_types params);
struct parameter next_parameter(struct cursor *in);

/* Whether a result of this type comes with an externref. */
static inline bool gives_host(enum value_type type, enum wrapper_style style)
{
	return (type == EXTERNREF || type == ANYREF) && style != RETURNS_NUMBERS;
}

/* Of a reference that is not null, until a test says more. */
enum reference_kind kind_of_type(enum value_type type);
