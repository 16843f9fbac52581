/* The ways to make a script smaller. Its actions are bare, and the last is the one that fails. */
#pragma once

#include "findings/wast-reduce/tree.h"

struct edit_kind {
	/* False, with the script untouched, if it does not apply. */
	bool (*apply)(struct node *node, uint32_t variant);
	uint32_t variants;
	/* It puts a value in the place of what computed it, and so should change no result. */
	bool keeps_values;
};

/* Each table has the boldest first, and ends with a zeroed row. */
extern const struct edit_kind structure_edits[], constant_edits[];

bool extract_expression(struct node *node, uint32_t variant);
bool isolate_operator(struct node *node, uint32_t variant);
bool pass_as_argument(struct node *node, uint32_t variant);
bool narrow_memory(struct node *node, uint32_t variant);
bool narrow_type(struct node *node, uint32_t variant);
/* Gives an operator's place to one of its operands or to a constant, or drops it. */
void take_out(struct node *instruction);

/* Of the calls and actions that name this function. The caller frees the list. */
node_list callers_of(struct node *function);
