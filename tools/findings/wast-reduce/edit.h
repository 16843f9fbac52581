/* The ways to make a script smaller. Its last entry is the one that fails. */
#pragma once

#include "findings/lib/draft.h"

/*
 * What the place of an edit counts. An edit moves no place that is in an earlier scope of this
 * list, nor one that comes before it in its own, so several can be made from the last to the first.
 */
enum scope {
	ENTRIES,
	PARTS, /* of a module, in one index space; or with SPACES, its exports */
	LOCALS,
	INSTRUCTIONS,
};

struct edit {
	const struct edit_kind *kind;
	uint32_t variant;
	uint32_t number; /* of the module's entry */
	uint32_t within; /* the space or the function */
	uint32_t place;
	uint32_t last; /* the place where an instruction's block ends, by which edits are ordered */
};

struct edit_kind {
	/* The module and function are open. False, with nothing changed, if it does not apply. */
	bool (*apply)(struct draft *draft, struct edit edit);
	enum scope scope;
	uint32_t variants;
	enum {
		SHRINKS,
		KEEPS_VALUES, /* it puts the values that the oracle saw in the place of what computed them,
		                 and so should change no result */
		USES_VALUES, /* the same, where a wrong result may well change, as a register's junk does */
		MOVES_FAILURE /* to a new function, and so goes with no other edit */
	} manner;
};

/* Each table has the boldest first, and ends with a zeroed row. */
extern const struct edit_kind structure_edits[], trap_edits[], constant_edits[];

/* Runs of 128 down to 2, each starting at a multiple of its size; then all singles. 0 for none. */
enum { RUN_SIZES = 8 };
uint32_t size_of_run(uint32_t variant, uint32_t place, size_t count);

typedef bool edit_function(struct draft *draft, struct edit edit);
/* expressions.c */
edit_function drop_statements, drop_pair, hoist, hoist_other_type, unwrap, keep_operand,
    return_stored, return_checked, put_value, put_argument, put_zeros, jump_plainly, take_plainly,
    simplify;
/* Gives an instruction's place to its value, to one of its operands or to zeros. */
void take_out(struct draft *draft, uint32_t place);
/* extract.c */
edit_function extract_expression, extract_store, isolate_operator, pass_as_argument,
    create_in_place;
/* functions.c */
edit_function drop_variable, drop_result, forward_local, inline_call, call_directly,
    return_for_traps;
/* Cuts one operand of each instruction in the module that is like this one. */
void cut_operands(struct draft *draft, struct wasm_instruction like, uint32_t index);
/* module.c */
edit_function drop_all_actions, drop_actions, drop_module, drop_parts, drop_exports,
    empty_functions, define_import, simplify_part, drop_member;
/* narrow.c */
edit_function narrow_addresses, narrow_type;
/* constants.c */
edit_function simplify_number, simplify_argument, simplify_initial_value, shorten_data;
enum { NUMBER_VARIANTS = 16, ARGUMENT_VARIANTS = 8 * NUMBER_VARIANTS };
