#include "findings/wast-reduce/twin.h"

#include "findings/wast-reduce/code.h"
#include "lib/record/value.h"

enum { MOST_TRACED = 2000 };

static bool is_text_module(const struct node *node)
{
	return is(node, "module") && !has_atom(node, "binary") && !has_atom(node, "quote");
}

static bool is_defined_function(const struct node *node)
{
	return is(node, "func") && is(node->parent, "module") && !first_child(node, "import");
}

void add_fuel(struct node *script, uint32_t fuel)
{
	FOR_EACH (module, script->children) {
		if (!is_text_module(*module))
			continue;
		WALK (node, *module)
			if (is_defined_function(node) || is(node, "loop"))
				insert_child(node, body_start(node), new_node("(call $~burn)"));
		add_child(*module, new_node("(global $~fuel (mut i32) (i32.const %" PRIu32 "))", fuel));
		add_child(*module,
		          new_node("(func $~burn (if (i32.eqz (global.get $~fuel)) (then (call $~burn)))"
		                   "(global.set $~fuel (i32.sub (global.get $~fuel) (i32.const 1))))"));
	}
}

/* It flips the sign, and a bit of the payload in each word. */
static struct node *disturber(const char *shape)
{
	const char *bits = shape[1] == '3' ? "32" : "64",
	           *mask = shape[1] == '3' ? "0x80010101" : "0x8001000000000001";
	if (strchr(shape, 'x'))
		return new_node("(func $~%s (param v128) (result v128) (v128.xor (local.get 0) (v128.and"
		                "(%s.ne (local.get 0) (local.get 0)) (i%s.splat (i%s.const %s)))))",
		                shape, shape, shape + 1, bits, mask);
	return new_node("(func $~%1$s (param %1$s) (result %1$s) (select (%1$s.reinterpret_i%2$s"
	                "(i%2$s.xor (i%2$s.reinterpret_%1$s (local.get 0)) (i%2$s.const %3$s)))"
	                "(local.get 0) (%1$s.ne (local.get 0) (local.get 0))))",
	                shape, bits, mask);
}

bool disturb_nans(struct node *script)
{
	node_list makers = {0};
	WALK (node, script)
		if (operator_named(node->word) && operator_named(node->word)->traits & MAKES_NANS &&
		    is_instruction(node))
			APPEND(makers, node);
	FOR_EACH (maker, makers) {
		const char *shape = nan_shape(operator_named((*maker)->word));
		struct node *call = new_node("(call $~%s)", shape);
		wrap(*maker, call);
		if (!callee_of(call))
			add_child(enclosing(call, "module"), disturber(shape));
	}
	free(makers.at);
	return makers.count > 0;
}

static void trace(struct node *expression, enum value_type type)
{
	static const char *const never_ran[] = {
	    [I32] = "0x5eed5eed",       [I64] = "0x5eed5eed",          [F32] = "0x1.dabddap62",
	    [F64] = "0x5eed5eedp-1074", [V128] = "i64x2 0x5eed5eed 0",
	};
	struct node *module = enclosing(expression, "module");
	const char *name = type_name(type);
	uint32_t id = expression->id;
	wrap(expression, new_node("(call $~note%u)", id));
	add_child(module,
	          new_node("(global $~%u (mut %s) (%s.const %s))", id, name, name, never_ran[type]));
	add_child(module, new_node("(func $~note%1$u (param %2$s) (result %2$s)"
	                           "(global.set $~%1$u (local.get 0)) (local.get 0))",
	                           id, name));
	add_child(module,
	          new_node("(func (export \"~%1$u\") (result %2$s) (global.get $~%1$u))", id, name));
	add_child(module->parent,
	          new_node("(invoke %s \"~%u\")", name_of(module) ? name_of(module) : "", id));
}

id_list add_tracing(struct node *script)
{
	struct traced {
		struct node *node;
		enum value_type type;
	};
	LIST(struct traced) expressions = {0};
	WALK (node, script)
		if (expressions.count < MOST_TRACED && !is(node, CONSTANTS) && type_of(node) != NO_VALUE)
			APPEND(expressions, (struct traced){node, type_of(node)});
	id_list ids = {0};
	FOR_EACH (expression, expressions) {
		APPEND(ids, expression->node->id);
		trace(expression->node, expression->type);
	}
	free(expressions.at);
	return ids;
}
