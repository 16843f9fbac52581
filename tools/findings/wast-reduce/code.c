#include "findings/wast-reduce/code.h"

#include "lib/base/map.h"
#include "lib/record/shape.h"
#include "lib/record/value.h"

#define DECLARATIONS "module func param local global table memory elem data tag " BLOCKS
#define CLAUSES "type param result local export import then else do catch catch_all delegate"

const char *name_of(const struct node *list)
{
	const struct node *first = child_at(list, 0);
	return first && !first->is_list && *first->word == '$' ? first->word : NULL;
}

bool is_mention(const struct node *atom)
{
	if (atom->is_list || *atom->word != '$')
		return false;
	const struct node *list = atom->parent;
	/* As in (export "f" (func $f)) and (data (memory $m) ...). */
	if (atom->place > 0 || is(list->parent, "export elem data"))
		return true;
	return is(list, "type") ? !is(list->parent, "module rec") : !is(list, DECLARATIONS);
}

size_t count_mentions(struct node *top, const char *name)
{
	size_t count = 0;
	WALK (node, top)
		count += node->word == name && is_mention(node);
	return count;
}

struct node *find_field(const struct node *node, const char *keyword, const char *name)
{
	const struct node *module = enclosing(node, "module");
	for (size_t i = 0; child_at(module, i); i++) {
		struct node *field = child_at(module, i);
		field = is(field, "import") ? last_child(field) : field;
		if (field && (!name || name_of(field) == name) && is(field, keyword))
			return field;
	}
	return NULL;
}

static struct node *declaration_in(const struct node *function, const char *name)
{
	for (size_t i = 0; name && i < body_start(function); i++)
		if (name_of(child_at(function, i)) == name && is(child_at(function, i), "param local"))
			return child_at(function, i);
	return NULL;
}

struct node *find_local(const struct node *instruction)
{
	return declaration_in(enclosing(instruction, "func"), name_of(instruction));
}

struct node *module_of_action(const struct node *action)
{
	const char *name = is(action, "register") && action->children.count > 1
	                       ? last_child(action)->word
	                       : name_of(action);
	for (size_t i = action->place; i--;) {
		struct node *module = child_at(action->parent, i);
		if (is(module, "module") && (!name || name_of(module) == name))
			return module;
	}
	return NULL;
}

static struct node *exported_by_action(const struct node *action)
{
	const struct node *module = module_of_action(action),
	                  *name = child_at(action, name_of(action) != NULL);
	for (size_t i = 0; name && child_at(module, i); i++) {
		struct node *field = child_at(module, i), *target = last_child(field);
		if (is(field, "export") && target && has_atom(field, name->word))
			return name_of(target) ? find_field(field, target->word, name_of(target)) : field;
		FOR_EACH (part, field->children)
			if (is(*part, "export") && has_atom(*part, name->word))
				return field;
	}
	return NULL;
}

struct node *callee_of(const struct node *node)
{
	if (is(node, "invoke"))
		return exported_by_action(node);
	return is(node, CALLS) && name_of(node) ? find_field(node, "func", name_of(node)) : NULL;
}

static bool is_in_scope(const struct node *atom)
{
	for (const struct node *outer = atom->parent; outer; outer = outer->parent)
		if (name_of(outer) == atom->word && is(outer, BLOCKS))
			return true;
	return declaration_in(enclosing(atom, "func"), atom->word);
}

static bool is_closed_module(struct node *module)
{
	struct map fields = {0};
	FOR_EACH (field, module->children) {
		const char *name = name_of(is(*field, "import") ? last_child(*field) : *field);
		map_add(&fields, name ? name : "");
	}
	bool is_closed = true;
	WALK (node, module)
		if (is_closed && is_mention(node))
			is_closed = map_get(&fields, node->word) || is_in_scope(node);
	map_free(&fields);
	return is_closed;
}

bool is_closed(struct node *script)
{
	FOR_EACH (directive, script->children) {
		if (is(*directive, "module") && !is_closed_module(*directive))
			return false;
		if (is(*directive, ACTIONS) && child_at(*directive, name_of(*directive) != NULL) &&
		    !exported_by_action(*directive))
			return false;
		if (is(*directive, "register") && !module_of_action(*directive))
			return false;
	}
	return true;
}

bool is_instruction(const struct node *node)
{
	if (!node || !node->is_list)
		return false;
	for (const struct node *outer = node->parent; outer; outer = outer->parent)
		if (is(outer, "func"))
			return !is(node, CLAUSES " ref") && is(outer->parent, "module");
	return false;
}

struct node *operand_at(const struct node *node, size_t index)
{
	FOR_EACH (child, node->children)
		if ((*child)->is_list && !is(*child, CLAUSES) && !index--)
			return *child;
	return NULL;
}

size_t count_operands(const struct node *node)
{
	size_t count = 0;
	FOR_EACH (child, node->children)
		count += (*child)->is_list && !is(*child, CLAUSES);
	return count;
}

size_t body_start(const struct node *sequence)
{
	size_t place = name_of(sequence) != NULL;
	while (is(child_at(sequence, place), "export import type param result local"))
		place++;
	return place;
}

static enum value_type type_named(const struct node *node)
{
	if (is(node, "mut") && last_child(node))
		node = last_child(node);
	for (enum value_type type = I32; type <= V128; type++)
		if (same(node->word, type_name(type)))
			return type;
	return same(node->word, "externref") ? EXTERNREF : FUNCREF;
}

enum value_type declared_type(const struct node *node, const char *keyword, size_t index)
{
	const struct node *use = first_child(node, "type");
	if (name_of(use) && !first_child(node, "param result"))
		node = first_child(find_field(node, "type", name_of(use)), "func");
	for (size_t i = 0; i < body_start(node) + 1; i++) {
		const struct node *list = child_at(node, i);
		for (size_t k = name_of(list) != NULL; is(list, keyword) && child_at(list, k); k++)
			if (!index--)
				return type_named(child_at(list, k));
	}
	return NO_VALUE;
}

size_t count_declared(const struct node *node, const char *keyword)
{
	size_t count = 0;
	while (declared_type(node, keyword, count) != NO_VALUE)
		count++;
	return count;
}

static enum value_type type_of_variable(const struct node *instruction)
{
	const char *name = name_of(instruction);
	const struct node *variable = is(instruction, "global.get") && name
	                                  ? find_field(instruction, "global", name)
	                                  : find_local(instruction);
	const struct node *type = child_at(variable, body_start(variable));
	return type ? type_named(type) : FUNCREF;
}

static struct stack_effect by_signature(const struct node *owner, size_t more_operands)
{
	return (struct stack_effect){owner != NULL, count_declared(owner, "param") + more_operands,
	                             count_declared(owner, "result"),
	                             declared_type(owner, "result", 0)};
}

/* What a jump passes on. A disassembler names every label but the function's own. */
static struct stack_effect values_of_jump(const struct node *jump)
{
	const struct node *target = jump->parent;
	while (!is(target, "func") &&
	       !(name_of(jump) && name_of(target) == name_of(jump) && is(target, BLOCKS)))
		target = target->parent;
	const char *keyword = is(target, "loop") ? "param" : "result";
	size_t count = count_declared(target, keyword);
	return (struct stack_effect){true, count + is(jump, "br_if br_table"), count,
	                             declared_type(target, keyword, 0)};
}

static struct stack_effect unfolded_effect(const struct node *node)
{
	static const struct {
		const char *keywords;
		size_t takes;
		enum value_type type;
	} plain[] = {
	    {"i32.const memory.size table.size", 0, I32},
	    {"i64.const", 0, I64},
	    {"f32.const", 0, F32},
	    {"f64.const", 0, F64},
	    {"v128.const", 0, V128},
	    {"ref.null ref.func", 0, FUNCREF},
	    {"memory.grow ref.is_null", 1, I32},
	    {"table.get", 1, FUNCREF},
	    {"table.grow", 2, I32},
	    {"nop data.drop elem.drop", 0, NO_VALUE},
	    {"drop local.set global.set", 1, NO_VALUE},
	    {"table.set", 2, NO_VALUE},
	    {"memory.fill memory.copy memory.init table.fill table.copy table.init", 3, NO_VALUE},
	};
	const struct operator_type *type = operator_named(node->word);
	if (type)
		return (struct stack_effect){true, type->operand_count, type->result != NO_VALUE,
		                             type->result};
	if (is(node, "memory.size memory.grow") && is_wide(find_field(node, "memory", name_of(node))))
		return (struct stack_effect){true, is(node, "memory.grow"), 1, I64};
	for (size_t i = 0; i < COUNT(plain); i++)
		if (is(node, plain[i].keywords))
			return (struct stack_effect){true, plain[i].takes, plain[i].type != NO_VALUE,
			                             plain[i].type};
	if (is(node, "local.get local.tee global.get"))
		return (struct stack_effect){true, is(node, "local.tee"), 1, type_of_variable(node)};
	if (is(node, "call"))
		return by_signature(callee_of(node), 0);
	if (is(node, "call_indirect " BLOCKS))
		return by_signature(node, is(node, "call_indirect if"));
	if (is(node, "select"))
		return (struct stack_effect){
		    true, 3, 1, count_operands(node) > 1 ? type_of(operand_at(node, 0)) : FUNCREF};
	return is(node, "br_if") ? values_of_jump(node) : (struct stack_effect){0};
}

size_t count_foldable(const struct node *instruction)
{
	if (!is_instruction(instruction) || is(instruction, SEQUENCES " try"))
		return UNKNOWN_COUNT;
	if (is(instruction, "if"))
		return 1;
	struct stack_effect effect = is(instruction, "br br_table return")
	                                 ? values_of_jump(instruction)
	                                 : unfolded_effect(instruction);
	return effect.is_known ? effect.takes : UNKNOWN_COUNT;
}

struct stack_effect effect_of(const struct node *instruction)
{
	struct stack_effect effect = unfolded_effect(instruction);
	size_t folded = is(instruction, SEQUENCES " try") ? 0 : count_operands(instruction);
	effect.is_known &= folded <= effect.takes;
	effect.takes -= effect.is_known ? folded : 0;
	return effect;
}

enum value_type type_of(const struct node *node)
{
	struct stack_effect effect = is_instruction(node) ? effect_of(node) : (struct stack_effect){0};
	return effect.is_known && !effect.takes && effect.gives == 1 && effect.type <= V128
	           ? effect.type
	           : NO_VALUE;
}

bool is_wide(const struct node *memory)
{
	return memory && has_atom(memory, "i64");
}
