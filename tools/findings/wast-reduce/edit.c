#include "findings/wast-reduce/edit.h"

uint32_t size_of_run(uint32_t variant, uint32_t place, size_t count)
{
	uint32_t size = 1U << (RUN_SIZES - 1 - variant);
	if (place >= count || place % size || count - place <= size / 2)
		return 0;
	return count - place < size ? (uint32_t)(count - place) : size;
}

const struct edit_kind structure_edits[] = {
    {drop_all_actions, ENTRIES, 1, SHRINKS},
    {isolate_operator, INSTRUCTIONS, 1, MOVES_FAILURE},
    {drop_actions, ENTRIES, RUN_SIZES, SHRINKS},
    {drop_module, ENTRIES, 1, SHRINKS},
    {drop_exports, PARTS, RUN_SIZES, SHRINKS},
    {drop_parts, PARTS, RUN_SIZES, SHRINKS},
    {empty_functions, PARTS, RUN_SIZES, SHRINKS},
    {define_import, PARTS, 1, SHRINKS},
    {drop_statements, INSTRUCTIONS, RUN_SIZES, SHRINKS},
    {hoist, INSTRUCTIONS, 3, SHRINKS},
    {hoist_other_type, INSTRUCTIONS, 2, SHRINKS},
    {unwrap, INSTRUCTIONS, 4, SHRINKS},
    {put_value, INSTRUCTIONS, 1, KEEPS_VALUES},
    {extract_expression, INSTRUCTIONS, 2, MOVES_FAILURE},
    {extract_store, INSTRUCTIONS, 2, MOVES_FAILURE},
    {return_stored, INSTRUCTIONS, 3, MOVES_FAILURE},
    {isolate_operator, INSTRUCTIONS, 2, MOVES_FAILURE},
    {create_in_place, INSTRUCTIONS, 8, MOVES_FAILURE},
    {pass_as_argument, INSTRUCTIONS, 1, KEEPS_VALUES},
    {keep_operand, INSTRUCTIONS, 2, SHRINKS},
    {drop_pair, INSTRUCTIONS, 2, SHRINKS},
    {put_zeros, INSTRUCTIONS, 1, SHRINKS},
    {put_argument, INSTRUCTIONS, 1, USES_VALUES},
    {drop_variable, LOCALS, 1, SHRINKS},
    {forward_local, INSTRUCTIONS, 2, SHRINKS},
    {inline_call, INSTRUCTIONS, 1, SHRINKS},
    {call_directly, INSTRUCTIONS, 4, SHRINKS},
    {jump_plainly, INSTRUCTIONS, 4, SHRINKS},
    {take_plainly, INSTRUCTIONS, 3, SHRINKS},
    {drop_result, LOCALS, 1, SHRINKS},
    {narrow_addresses, PARTS, 1, SHRINKS},
    {narrow_type, ENTRIES, V128, SHRINKS},
    {simplify, INSTRUCTIONS, 4, SHRINKS},
    {simplify_part, PARTS, 3, SHRINKS},
    {drop_member, PARTS, 16, SHRINKS},
    {0},
};

/* For a script that is to show a wrong value in the place of a trap, and may grow to do so. */
const struct edit_kind trap_edits[] = {
    {return_checked, INSTRUCTIONS, 3, MOVES_FAILURE},
    {return_for_traps, PARTS, 1, SHRINKS},
    {0},
};

const struct edit_kind constant_edits[] = {
    {simplify_argument, ENTRIES, ARGUMENT_VARIANTS, SHRINKS},
    {simplify_number, INSTRUCTIONS, NUMBER_VARIANTS, SHRINKS},
    {simplify_initial_value, PARTS, NUMBER_VARIANTS, SHRINKS},
    {shorten_data, PARTS, 8, SHRINKS},
    {0},
};
