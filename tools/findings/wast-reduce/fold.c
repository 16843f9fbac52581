/*
 * wasm2wat loses count of the stack after a block with parameters, and then nests instructions
 * that have nothing to do with one another. An edit can also bring a value next to its user.
 */
#include "findings/wast-reduce/fold.h"

#include "findings/wast-reduce/code.h"

static bool is_whole_expression(const struct node *node)
{
	struct stack_effect effect = is_instruction(node) ? effect_of(node) : (struct stack_effect){0};
	return effect.is_known && !effect.takes && effect.gives == 1;
}

/* NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth. */
static void move_to_end(struct node *sequence, struct node *instruction)
{
	size_t inputs = count_foldable(instruction);
	while (inputs != UNKNOWN_COUNT && operand_at(instruction, 0))
		move_to_end(sequence, operand_at(instruction, 0));

	const struct node *then = first_child(instruction, "then");
	size_t place = then ? then->place : instruction->children.count;
	for (; inputs && inputs != UNKNOWN_COUNT && is_whole_expression(last_child(sequence)); inputs--)
		insert_child(instruction, place, detach(last_child(sequence)));
	add_child(sequence, detach(instruction));
}

static void refold_sequence(struct node *sequence)
{
	size_t start = body_start(sequence);
	struct node *old = new_node("(nop)");
	old->parent = sequence; /* so that its code still finds its locals and labels */
	while (sequence->children.count > start)
		add_child(old, detach(last_child(sequence)));
	while (old->children.count)
		move_to_end(sequence, last_child(old));
	free_tree(old);
}

static bool is_folded(const struct node *sequence)
{
	for (size_t i = body_start(sequence); child_at(sequence, i); i++)
		if (!child_at(sequence, i)->is_list)
			return false;
	return true;
}

void refold(struct node *script)
{
	WALK (node, script)
		if (is(node, "func block loop then else") && is_instruction(last_child(node)) &&
		    is_folded(node))
			refold_sequence(node);
}
