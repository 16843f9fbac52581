/* What synth's objects and images have in common. */
#pragma once

#include "runner/embedder.h"

/* Of a global, among the others. */
static inline uint32_t width_of(enum value_type type)
{
	return type == V128 ? 16 : type == I64 || type == F64 ? 8 : 4;
}

/* synth has no references, and moves one about as it would an i32. */
static inline enum value_type as_number(enum value_type type)
{
	return type > V128 ? I32 : type;
}

static inline void begin_with_arguments(const struct wasm_signature *signature,
                                        const struct value *values)
{
	call_begin();
	for (uint32_t i = 0; i < signature->params.count; i++)
		call_pass(as_number(signature->params.at[i]), values[i]);
}

static inline void take_results(const struct wasm_signature *signature, struct value *values)
{
	for (uint32_t i = 0; i < signature->results.count; i++) {
		enum value_type type = signature->results.at[i];
		values[i] = call_result(as_number(type));
		if (type > V128 && values[i].low)
			values[i].high = type == FUNCREF ? REF_FUNC : type == EXTERNREF ? REF_EXTERN : REF_HOST;
	}
}

/* Its traps do not tell kinds apart. */
static inline bool is_thumb_trap(const struct fault *fault)
{
	enum { UDF_0 = 0xde00, UDF_1 = 0xde01 };
	uint16_t instruction =
	    fault->kind == FAULT_INSTRUCTION && fault->pc ? *(const uint16_t *)fault->pc : 0;
	return instruction == UDF_0 || instruction == UDF_1;
}
