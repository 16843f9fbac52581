/* Between values and the glue's slots, for the embedder and the driver. */
#pragma once

#include "glue.h"
#include "lib/base/bytes.h"
#include "lib/wasm/value.h"

#include <wasm-rt.h>

static inline struct value load_value(enum value_type type, const void *address)
{
	static const uint8_t sizes[] = {[I32] = 4, [I64] = 8, [F32] = 4, [F64] = 8, [V128] = 16};
	struct value value = {0};
	if (type <= V128)
		memcpy(&value, address, sizes[type]);
	else if (type == FUNCREF)
		value.high = ((const wasm_rt_funcref_t *)address)->func ? REF_FUNC : REF_NULL;
	else if (type == EXTERNREF)
		value.high = (value.low = *(const uintptr_t *)address) ? REF_EXTERN : REF_NULL;
	else
		value.high = *(const uintptr_t *)address ? REF_EXN : REF_NULL;
	return value;
}

static inline void load_values(const enum value_type *types, size_t count, const struct slot *slots,
                               struct value *values)
{
	for (size_t i = 0; i < count; i++)
		values[i] = load_value(types[i], &slots[i]);
}

/* A host reference is its number, and every other reference that a host can pass is null. */
static inline void store_values(const enum value_type *types, size_t count, struct slot *slots,
                                const struct value *values)
{
	for (size_t i = 0; i < count; i++) {
		if (types[i] > V128)
			slots[i] = (struct slot){0};
		memcpy(&slots[i], &values[i], types[i] == V128 ? sizeof *values : sizeof values->low);
	}
}
