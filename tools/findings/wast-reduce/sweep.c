#include "findings/wast-reduce/sweep.h"

#include "findings/wast-reduce/code.h"
#include "lib/base/map.h"

/* The strings of all imports and actions. */
static struct map wanted_names(struct node *script)
{
	struct map names = {0};
	WALK (node, script)
		if (*node->word == '"' && is(node->parent, "import " ACTIONS))
			map_add(&names, node->word);
	return names;
}

static bool is_wanted(const struct map *names, const struct node *list)
{
	return child_at(list, 0) && map_get(names, child_at(list, 0)->word);
}

static void discard_all(node_list *nodes)
{
	while (nodes->count)
		discard(nodes->at[--nodes->count]);
	free(nodes->at);
}

struct needs {
	struct map names;
	bool memory, table;
};

static void note_needs(struct needs *needs, struct node *field)
{
	WALK (node, field) {
		const struct operator_type *type = node->is_list ? operator_named(node->word) : NULL;
		if (is_mention(node))
			map_add(&needs->names, node->word);
		needs->memory |=
		    (type && type->traits & TAKES_ADDRESS) || after(node->word, "memory") != NULL;
		needs->table |= strstr(node->word, "_indirect") || after(node->word, "table") ||
		                same(node->word, "ref.func");
	}
}

static bool is_needed(const struct needs *needs, const struct node *field)
{
	const struct node *subject = is(field, "import") ? last_child(field) : field;
	if (!is(subject, "func global type tag memory data table elem") || first_child(field, "export"))
		return true;
	if ((needs->memory && is(subject, "memory data")) ||
	    (needs->table && is(subject, "table elem")))
		return true;
	/* Without a name, it may be used by its number. */
	return name_of(subject) ? map_get(&needs->names, name_of(subject)) != NULL
	                        : !is(subject, "data elem");
}

static void sweep_fields(struct node *module)
{
	struct needs needs = {0};
	bool *is_kept = allocate(module->children.count, sizeof *is_kept);
	for (bool has_grown = true; has_grown;) {
		has_grown = false;
		for (size_t i = module->children.count; i--;)
			if (!is_kept[i] && is_needed(&needs, child_at(module, i))) {
				note_needs(&needs, child_at(module, i));
				has_grown = is_kept[i] = true;
			}
	}
	for (size_t i = module->children.count; i--;)
		if (!is_kept[i])
			discard(child_at(module, i));
	map_free(&needs.names);
	free(is_kept);
}

static bool is_idle(const struct map *wanted, struct node *node)
{
	if (is(node, "export"))
		return !is_wanted(wanted, node);
	/* A disassembler spells out the signature beside it. */
	if (is(node, "type") && (is(node->parent, "func") || is(node->parent, BLOCKS)))
		return is(enclosing(node, "func"), "func") && !enclosing(node, "import") &&
		       !first_child(node->parent, "import") &&
		       (first_child(node->parent, "param result") ||
		        !(count_declared(node->parent, "param") + count_declared(node->parent, "result")));
	return node->place == 0 && *node->word == '$' && is(node->parent, BLOCKS) &&
	       !count_mentions(node->parent, node->word);
}

static bool is_used_later(const struct node *module)
{
	for (size_t i = module->place + 1; child_at(module->parent, i); i++) {
		const struct node *later = child_at(module->parent, i);
		if (!is(later, "module") && module_of_action(later) == module)
			return true;
	}
	return module == last_child(module->parent);
}

void sweep(struct node *script)
{
	/* From the end, since needs point backwards. */
	for (size_t i = script->children.count; i--;) {
		struct node *directive = child_at(script, i);
		if (!is(directive, "module register"))
			continue;
		struct map wanted = wanted_names(script);
		if (is(directive, "register") ? !is_wanted(&wanted, directive)
		                              : !is_used_later(directive)) {
			discard(directive);
		} else if (is(directive, "module")) {
			node_list idle = {0};
			WALK (node, directive)
				if (is_idle(&wanted, node))
					APPEND(idle, node);
			discard_all(&idle);
			sweep_fields(directive);
		}
		map_free(&wanted);
	}
}
