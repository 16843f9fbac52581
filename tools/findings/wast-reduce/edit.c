#include "findings/wast-reduce/edit.h"

#include "findings/wast-reduce/code.h"
#include "findings/wast-reduce/measure.h"
#include "findings/wast-reduce/trial.h"
#include "lib/record/value.h"

enum { RUN_SIZES = 8 };

/* Runs of 128 down to 2, each starting at a multiple of its size; then all singles. */
static size_t run_at(const struct node *node, size_t first, size_t end, uint32_t variant)
{
	size_t size = (size_t)1 << (RUN_SIZES - 1 - variant), left = end - node->place;
	if (node->place < first || node->place >= end || (node->place - first) % size)
		return 0;
	return left > size / 2 ? (left < size ? left : size) : 0;
}

static bool discard_run(struct node *node, size_t size)
{
	struct node *list = node->parent;
	for (size_t place = node->place, left = size; left--;)
		discard(child_at(list, place + left));
	return size > 0;
}

static bool drop_all_actions(struct node *node, uint32_t variant)
{
	(void)variant;
	size_t count = node->children.count;
	for (size_t i = count - 1; !node->parent && i--;)
		if (is(child_at(node, i), ACTIONS))
			discard(child_at(node, i));
	return node->children.count < count;
}

static bool drop_actions(struct node *node, uint32_t variant)
{
	struct node *script = node->parent;
	if (!script || script->parent)
		return false;
	size_t count = script->children.count, first = node->place;
	for (size_t left = run_at(node, 0, count - 1, variant); left--;)
		if (is(child_at(script, first + left), ACTIONS))
			discard(child_at(script, first + left));
	return script->children.count < count;
}

static bool drop_fields(struct node *node, uint32_t variant)
{
	return node->is_list && is(node->parent, "module") &&
	       discard_run(node, run_at(node, 0, node->parent->children.count, variant));
}

static bool is_jump(const struct node *node)
{
	return is(node, "br br_table return return_call return_call_indirect unreachable throw");
}

/* Whether the stack is as high without these instructions, as far as can be told. */
static bool is_balanced(const struct node *first, size_t size)
{
	size_t takes = 0, gives = 0;
	for (size_t i = 0; i < first->place + size; i++) {
		const struct node *node = child_at(first->parent, i);
		if (is_jump(node) && i < first->place)
			return true;
		if (i < first->place)
			continue;
		if (!is_instruction(node))
			return false;
		struct stack_effect effect = effect_of(node);
		if (!effect.is_known)
			return true;
		takes += effect.takes;
		gives += effect.gives;
	}
	return takes == gives;
}

static bool is_in_sequence(const struct node *node)
{
	return is_instruction(node) && is(node->parent, SEQUENCES);
}

static bool drop_statements(struct node *node, uint32_t variant)
{
	if (!is_in_sequence(node))
		return false;
	size_t size = run_at(node, body_start(node->parent), node->parent->children.count, variant);
	return size && is_balanced(node, size) && discard_run(node, size);
}

/* Code that could not be folded pushes a value in one place and uses it in another. */
static bool drop_pair(struct node *node, uint32_t variant)
{
	struct node *other =
	    is_in_sequence(node) ? child_at(node->parent, node->place + 1 + variant) : NULL;
	if (!is_instruction(other) || type_of(node) == NO_VALUE)
		return false;
	struct stack_effect effect = effect_of(other);
	if (!is_jump(other) && (!effect.is_known || effect.takes != effect.gives + 1))
		return false;
	if (!is_jump(other))
		discard(other);
	discard(node);
	return true;
}

/* The variant counts the nearest expressions of the same type within it. */
static bool hoist(struct node *node, uint32_t variant)
{
	enum value_type type = type_of(node);
	if (type == NO_VALUE)
		return false;
	WALK (inner, node) {
		const struct node *outer = inner->parent;
		if (inner == node || type_of(inner) != type)
			continue;
		while (outer != node && type_of(outer) != type)
			outer = outer->parent;
		if (outer == node && !variant--) {
			replace(node, inner);
			return true;
		}
	}
	return false;
}

/* Where the type does not matter, an operand of another type may stand for the whole. */
static bool hoist_other_type(struct node *node, uint32_t variant)
{
	struct node *operand = is(node, SEQUENCES) ? NULL : operand_at(node, variant),
	            *user = node->parent;
	enum value_type type = type_of(operand);
	if (type_of(node) == NO_VALUE || type == NO_VALUE || type == type_of(node))
		return false;
	struct node *result =
	    is(user, "func") && node == last_child(user) ? first_child(user, "result") : NULL;
	if (result && result->children.count == 1)
		replace(last_child(result), new_node("%s", type_name(type)));
	else if (!is(user, "drop"))
		return false;
	replace(node, operand);
	return true;
}

static void splice(struct node *node, struct node *sequence)
{
	while (sequence && sequence->children.count > body_start(sequence))
		insert_child(node->parent, node->place + 1, detach(last_child(sequence)));
	discard(node);
}

static bool unwrap(struct node *node, uint32_t variant)
{
	if (!is_instruction(node))
		return false;
	if (is(node, "if") && count_operands(node) == 1)
		splice(node, first_child(node, variant ? "else" : "then"));
	else if (is(node, "block loop") && !variant)
		splice(node, node);
	else if (is(node, "loop"))
		node->word = "block";
	else
		return false;
	return true;
}

/* A jump gives way to its value, and any other statement to one operand that is dropped. */
static bool keep_operand(struct node *node, uint32_t variant)
{
	struct node *operand =
	    is_instruction(node) && !is(node, SEQUENCES) ? operand_at(node, variant) : NULL;
	if (!operand || type_of(node) != NO_VALUE)
		return false;
	struct stack_effect effect = effect_of(node);
	if (effect.takes || effect.gives)
		return false;
	replace(node, operand);
	if (effect.is_known)
		wrap(operand, new_node("(drop)"));
	return true;
}

static bool put_value(struct node *node, uint32_t variant)
{
	(void)variant;
	enum value_type type = type_of(node);
	if (type == NO_VALUE || is(node, CONSTANTS) ||
	    (is(node, "local.get") && is(find_local(node), "param")))
		return false;
	replace(node, value_of(node, type));
	return true;
}

/* Moves the value that a local is set to, to a place where it is read. */
static bool forward_local(struct node *node, uint32_t variant)
{
	if (!is(node, "local.set") || count_operands(node) != 1 || !find_local(node))
		return false;
	struct node *function = enclosing(node, "func"), *last = node;
	while (last_child(last))
		last = last_child(last);
	for (struct node *later = last; (later = walk(later, function));)
		if (is(later, "local.get") && name_of(later) == name_of(node) && !variant--) {
			replace(later, operand_at(node, 0));
			discard(node);
			return true;
		}
	return false;
}

static bool inline_call(struct node *node, uint32_t variant)
{
	(void)variant;
	struct node *callee = is(node, "call") ? callee_of(node) : NULL;
	if (!callee || !is(callee->parent, "module") || callee == enclosing(node, "func") ||
	    count_operands(node) != count_declared(callee, "param") || first_child(callee, "local"))
		return false;
	struct node *body = copy_tree(callee);
	node_list reads = {0};
	WALK (part, body)
		if (is(part, "local.get") && find_local(part))
			APPEND(reads, part);
	FOR_EACH (read, reads) {
		size_t index = find_local(*read)->place - first_child(body, "param")->place;
		replace(*read, copy_tree(operand_at(node, index)));
	}
	free(reads.at);
	splice(node, body);
	free_tree(body);
	return true;
}

static bool drop_variable(struct node *node, uint32_t variant)
{
	(void)variant;
	struct node *function = node->parent;
	if (!is(node, "param local") || !is(function, "func") || !is(function->parent, "module") ||
	    !name_of(node) || count_mentions(function, name_of(node)))
		return false;
	if (is(node, "param")) {
		size_t index = node->place - first_child(function, "param")->place;
		node_list callers = callers_of(function);
		/* Inner calls go first, since they may be among the arguments of outer ones. */
		for (size_t i = callers.count; i--;)
			if (operand_at(callers.at[i], index))
				discard(operand_at(callers.at[i], index));
		free(callers.at);
	}
	discard(node);
	return true;
}

static bool drop_variables(struct node *node, uint32_t variant)
{
	bool has_dropped = false;
	for (size_t i = is(node, "func") ? body_start(node) : 0; i--;)
		if (is(child_at(node, i), variant ? "local" : "param local"))
			has_dropped |= drop_variable(child_at(node, i), 0);
	return has_dropped;
}

/* Of a function that has an expression for each. The variant counts them from the last. */
static bool drop_result(struct node *node, uint32_t variant)
{
	size_t count = is(node, "result") && is(node->parent, "func") ? node->children.count : 0;
	for (size_t i = variant < count ? node->parent->children.count : 0, later = variant; i--;) {
		struct node *maker = child_at(node->parent, i);
		if (type_of(maker) == NO_VALUE || later--)
			continue;
		discard(maker);
		discard(count > 1 ? child_at(node, count - 1 - variant) : node);
		return true;
	}
	return false;
}

static bool set_for_tee(struct node *node, uint32_t variant)
{
	(void)variant;
	if (!is(node, "local.tee") || !is(node->parent, "drop"))
		return false;
	node->word = "local.set";
	replace(node->parent, node);
	return true;
}

static bool use_plainer_access(struct node *node, uint32_t variant)
{
	const char *plainer = node->is_list ? plainer_access(node->word, variant) : NULL;
	if (!plainer)
		return false;
	node->word = plainer;
	for (size_t i = node->children.count; i--;)
		if (after(child_at(node, i)->word, "align="))
			discard(child_at(node, i));
	return true;
}

static bool drop_detail(struct node *node, uint32_t variant)
{
	(void)variant;
	const struct node *list = node->parent;
	bool is_spelt_out = is(node, "type") && is(list, "func") && first_child(list, "param result");
	if (!list || (node->is_list && !is(node, "else") && !is_spelt_out))
		return false;
	bool is_last = node == last_child(list);
	if (node->is_list || after(node->word, "align=") || after(node->word, "offset=") ||
	    (is(list, "br_table") && node->place + 1 < list->children.count - count_operands(list)) ||
	    (is(list, "elem") && is_last && *node->word == '$')) {
		discard(node);
		return true;
	}
	return false;
}

void take_out(struct node *instruction)
{
	enum value_type type = type_of(instruction);
	if (type == NO_VALUE && effect_of(instruction).takes == 0)
		discard(instruction);
	else if (type != NO_VALUE && (has_value(instruction) || !hoist(instruction, 0)))
		replace(instruction, value_of(instruction, type));
}

const struct edit_kind structure_edits[] = {
    {drop_all_actions, 1, false},
    {isolate_operator, 1, false},
    {drop_actions, RUN_SIZES, false},
    {drop_statements, RUN_SIZES, false},
    {drop_fields, RUN_SIZES, false},
    {hoist, 3, false},
    {hoist_other_type, 2, false},
    {unwrap, 2, false},
    {put_value, 1, true},
    {extract_expression, 2, false},
    {isolate_operator, 2, false},
    {pass_as_argument, 1, true},
    {keep_operand, 2, false},
    {drop_pair, 4, false},
    {drop_variables, 2, false},
    {forward_local, 2, false},
    {inline_call, 1, false},
    {drop_result, 4, false},
    {drop_variable, 1, false},
    {set_for_tee, 1, false},
    {narrow_memory, 1, false},
    {narrow_type, V128, false},
    {use_plainer_access, 2, false},
    {drop_detail, 1, false},
    {0},
};
