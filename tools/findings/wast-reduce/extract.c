/* Edits that use the values which the oracle saw, and so can cut an expression out of its place. */
#include "findings/wast-reduce/edit.h"

#include "findings/wast-reduce/code.h"
#include "findings/wast-reduce/trial.h"
#include "lib/record/value.h"

enum { AS_ARGUMENTS, AS_CONSTANTS };

node_list callers_of(struct node *function)
{
	node_list callers = {0};
	struct node *module = function->parent;
	WALK (node, module)
		if (name_of(node) == name_of(function) && name_of(node) && is(node, CALLS))
			APPEND(callers, node);
	FOR_EACH (directive, module->parent->children)
		if (is(*directive, "invoke") && callee_of(*directive) == function)
			APPEND(callers, *directive);
	return callers;
}

static void add_parameter(struct node *function, const char *name, enum value_type type)
{
	size_t place = 0;
	while (place < body_start(function) && !is(child_at(function, place), "result local"))
		place++;
	insert_child(function, place, new_node("(param %s %s)", name, type_name(type)));
}

/* Turns an expression of a function into a parameter, and returns the argument for it. */
static struct node *make_parameter(struct node *expression, enum value_type type)
{
	struct node *function = enclosing(expression, "func"), *argument = value_of(expression, type);
	struct node *get = new_node("(local.get $in%" PRIu32 ")", expression->id);
	add_parameter(function, name_of(get), type);
	get->id = expression->id;
	replace(expression, get);
	return argument;
}

bool pass_as_argument(struct node *node, uint32_t variant)
{
	(void)variant;
	enum value_type type = type_of(node);
	if (type == NO_VALUE || is(node, CONSTANTS) || is(find_local(node), "param"))
		return false;
	node_list callers = callers_of(enclosing(node, "func"));
	bool is_only_invoked = callers.count && is(callers.at[0], "invoke");
	struct node *argument = is_only_invoked ? make_parameter(node, type) : NULL;
	for (size_t i = 0; is_only_invoked && i < callers.count; i++)
		add_child(callers.at[i], i ? copy_tree(argument) : argument);
	free(callers.at);
	return is_only_invoked;
}

static bool may_read_state(struct node *code)
{
	WALK (node, code)
		if (node->is_list &&
		    (strstr(node->word, "load") || after(node->word, "call") ||
		     after(node->word, "memory.") || after(node->word, "table.") || is(node, "global.get")))
			return true;
	return false;
}

/* Makes the expression a function, in the place of the failing action. Returns the new action. */
static struct node *start_function(struct node *expression, enum value_type type)
{
	struct node *module = enclosing(expression, "module"), *script = module->parent;
	uint32_t id = expression->id;
	struct node *function =
	    new_node("(func $part%" PRIu32 " (export \"part%" PRIu32 "\") (result %s))", id, id,
	             type_name(type));
	add_child(module, function);
	add_child(function, copy_tree(expression));

	discard(last_child(script));
	for (size_t i = script->children.count; i--;)
		if (is(child_at(script, i), ACTIONS) && !may_read_state(expression))
			discard(child_at(script, i));
	add_child(script, new_node("(invoke %s \"part%" PRIu32 "\")",
	                           name_of(module) ? name_of(module) : "", id));
	return last_child(script);
}

static bool can_stand_alone(struct node *node)
{
	struct node *module = enclosing(node, "module");
	return type_of(node) != NO_VALUE && has_value(node) && !is(node, CONSTANTS " local.get") &&
	       is(last_child(module->parent), "invoke get");
}

/* One operator alone, on the values that it had. */
bool isolate_operator(struct node *node, uint32_t variant)
{
	if (!can_stand_alone(node) || !(operator_named(node->word) || is(node, "select")))
		return false;
	for (size_t i = 0; operand_at(node, i); i++)
		if (type_of(operand_at(node, i)) == NO_VALUE)
			return false;
	struct node *action = start_function(node, type_of(node));
	struct node *alone = last_child(last_child(enclosing(node, "module")));
	for (size_t i = 0; operand_at(alone, i); i++) {
		struct node *operand = operand_at(alone, i);
		enum value_type type = type_of(operand_at(node, i));
		if (is(operand, CONSTANTS))
			continue;
		if (variant == AS_CONSTANTS)
			replace(operand, value_of(operand, type));
		else
			add_child(action, make_parameter(operand, type));
	}
	for (size_t i = action->place; i-- && !may_read_state(alone);)
		if (is(child_at(action->parent, i), ACTIONS))
			discard(child_at(action->parent, i));
	return true;
}

/* An expression with all that is in it. Each variable starts with the value that was first read. */
bool extract_expression(struct node *node, uint32_t variant)
{
	if (!can_stand_alone(node))
		return false;
	struct node *action = start_function(node, type_of(node));
	struct node *function = last_child(enclosing(node, "module"));
	WALK (part, node) {
		const struct node *local =
		    is(part, "local.get local.set local.tee") ? find_local(part) : NULL;
		struct node *copy = local ? find_id(function, part->id) : NULL;
		if (!copy || find_local(copy))
			continue;
		enum value_type type = is(part, "local.get") ? type_of(part) : NO_VALUE;
		if (type == NO_VALUE) {
			insert_child(function, body_start(function), copy_tree(local));
			child_at(function, body_start(function) - 1)->word = "local";
		} else if (variant == AS_CONSTANTS) {
			replace(copy, value_of(part, type));
		} else {
			add_parameter(function, name_of(local), type);
			add_child(action, value_of(part, type));
		}
	}
	return true;
}
