/* Edits that put i32 in the place of another type, so that a bug which needs none is not counted
 * twice. */
#include "findings/wast-reduce/edit.h"

#include "findings/wast-reduce/code.h"
#include "lib/record/value.h"

static void narrow_constant(struct node *constant)
{
	if (is(constant, "i64.const"))
		constant->word = "i32.const";
}

static void narrow_address(struct node *address)
{
	struct node *local = is(address, "local.get") ? find_local(address) : NULL;
	if (!local || !is(local, "param") || !has_atom(local, "i64")) {
		narrow_constant(address);
		return;
	}
	replace(last_child(local), new_node("i32"));
	size_t index = local->place - first_child(local->parent, "param")->place;
	node_list callers = callers_of(local->parent);
	FOR_EACH (caller, callers)
		narrow_constant(operand_at(*caller, index));
	free(callers.at);
}

bool narrow_memory(struct node *node, uint32_t variant)
{
	(void)variant;
	if (node->is_list || !same(node->word, "i64") || !is(node->parent, "memory"))
		return false;
	struct node *module = enclosing(node, "module");
	discard(node);
	WALK (part, module) {
		const struct operator_type *type = operator_named(part->word);
		if ((type && type->traits & TAKES_ADDRESS) || is(part, "data"))
			narrow_address(operand_at(part, 0));
	}
	return true;
}

static bool is_spelt_with(const struct node *node, const char *type)
{
	return node->is_list
	           ? strstr(node->word, type) != NULL
	           : same(node->word, type) && is(node->parent, "param result local global mut");
}

/* A zero stays one, and other constants stay apart. */
static struct node *narrowed_constant(const struct node *constant)
{
	bool is_zero = constant->children.count == 1 && same(last_child(constant)->word, "0");
	return new_node("(i32.const %" PRIu32 ")", is_zero ? 0 : 1 + constant->id % 9);
}

/* Of the whole script, if its values are only passed about or added. The variant picks the type. */
bool narrow_type(struct node *node, uint32_t variant)
{
	const char *type = type_name(I64 + variant);
	node_list uses = {0};
	bool applies = !node->parent;
	for (struct node *part = node; applies && part; part = walk(part, node))
		if (is_spelt_with(part, type)) {
			applies = !part->is_list || is(part, CONSTANTS " i64.add");
			APPEND(uses, part);
		}
	applies &= uses.count > 0;
	for (size_t i = applies ? uses.count : 0; i--;)
		if (is(uses.at[i], CONSTANTS))
			replace(uses.at[i], narrowed_constant(uses.at[i]));
		else
			uses.at[i]->word = uses.at[i]->is_list ? "i32.add" : "i32";
	free(uses.at);
	return applies;
}
