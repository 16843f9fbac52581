/* Every scalar operation that works on the stack alone. */
#include "generate/stress-gen/stress.h"
#include "lib/record/shape.h"

static bool is_scalar(const struct operation *operation)
{
	return operation->take_count && operation->give_count == 1 && operation->takes[0] < V128 &&
	       operation->gives[0] < V128 && !*immediates_of(operation->opcode);
}

/*
 * A module ends where the type of the operands changes, so this order keeps floats away from
 * integers. Baselines name the scripts' lines, and so depend on the rest of it too.
 */
static uint64_t rank_of(const struct operation *operation)
{
	wasm_type in = operation->takes[0], out = operation->gives[0];
	bool is_late = has_word("signs reinterpretations", operation->family) ||
	               (same(operation->family, "comparisons") && operation->take_count == 2);
	const uint32_t keys[] = {
	    !is_float(in) && is_float(out),  in, operation->take_count == 1, out != in, out, is_late,
	    !strstr(operation->name, "sqrt")};
	uint64_t rank = 0;
	for (size_t i = 0; i < COUNT(keys); i++)
		rank = rank * V128 + keys[i];
	return rank << 32 | operation->opcode;
}

static int by_rank(const void *a, const void *b)
{
	return rank_of(operation_named(((const struct scalar *)a)->name)) <
	               rank_of(operation_named(((const struct scalar *)b)->name))
	           ? -1
	           : 1;
}

const struct scalar *scalar_at(size_t index)
{
	static LIST(struct scalar) scalars;
	if (!scalars.count) {
		FOR_EACH_OPERATION (each)
			if (is_scalar(each))
				APPEND(scalars,
				       (struct scalar){each->name, each->takes[0], each->gives[0], each->take_count,
				                       each->effects & OPEN_NAN ? OPEN_NANS : EXACT_NANS});
		SORT(scalars, by_rank);
	}
	return index < scalars.count ? &scalars.at[index] : NULL;
}
