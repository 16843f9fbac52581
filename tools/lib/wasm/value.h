/* WebAssembly values as bits. Shared with the code that runs on the target. */
#pragma once

#include <stdint.h>

/* Reference types are known only by the top of their hierarchy. */
enum value_type { I32, I64, F32, F64, V128, FUNCREF, EXTERNREF, EXNREF, ANYREF };

enum reference_kind {
	REF_NULL,
	REF_FUNC,
	REF_EXTERN,
	REF_EXN,
	REF_HOST, /* a host reference seen as an anyref */
	REF_I31,
	REF_STRUCT,
	REF_ARRAY,
};

/*
 * A number is in the low bits of `low`, and a vector fills both halves. A reference has its kind in
 * `high`, and in `low` one more than the number that the script gave it, or else 0.
 */
struct value {
	uint64_t low, high;
};
