#include "gate/wast-needs/script.h"

#include "gate/wast-needs/module.h"

struct instance {
	const struct module *module;
	struct need_set writers; /* the needs of the actions that may have changed its state */
};

/* The latest of each is under the empty name. */
struct scope {
	struct map definitions, instances;
};

static void bind(struct map *names, const struct node *name, const void *value)
{
	map_set(names, "", value);
	if (is_name(name))
		map_set(names, spelled("", name), value);
}

static void *look_up(const struct map *names, const struct node *name)
{
	return map_get(names, spelled("", is_name(name) ? name : NULL));
}

static void take_module(struct scope *scope, const struct node *form, struct needs_record *needs)
{
	bool only_defines = is_word(child_at(form, 1), "definition"),
	     only_instantiates = is_word(child_at(form, 1), "instance");
	const struct node *name = child_at(form, only_defines || only_instantiates ? 2 : 1);
	const struct module *module =
	    only_instantiates ? look_up(&scope->definitions, child_at(form, 3)) : module_read(form);
	if (!module)
		return;
	needs->own = module->whole;
	if (!only_instantiates)
		bind(&scope->definitions, name, module);
	if (!only_defines) {
		struct instance *instance = allocate(1, sizeof *instance);
		instance->module = module;
		bind(&scope->instances, name, instance);
	}
}

static void take_action(struct scope *scope, const struct node *action, struct needs_record *needs)
{
	const struct node *name = child_at(action, 1);
	struct instance *instance = look_up(&scope->instances, name);
	if (!instance) {
		add_need(&needs->own, "unread module");
		return;
	}
	needs->own = instance->module->itself;
	const struct need_set *export = map_get(
	    &instance->module->exports, spelled("", is_name(name) ? child_at(action, 2) : name));
	if (!export)
		return;
	add_needs(&needs->own, export);
	bool reads = is_list(action, "get"), writes = false;
	FOR_EACH_NEED (number, export) {
		reads |= need_numbered(number)->reads_state;
		writes |= need_numbered(number)->writes_state;
	}
	if (reads)
		needs->earlier = instance->writers;
	if (writes)
		add_needs(&instance->writers, export);
}

static bool is_action(const struct node *form)
{
	return is_list(form, "invoke") || is_list(form, "get");
}

static void take_directive(struct scope *scope, const struct node *form, struct needs_record *needs)
{
	const struct node *subject = child_at(form, 1);
	if (is_list(form, "module") || is_list(form, "component"))
		take_module(scope, form, needs);
	else if (is_list(form, "assert_invalid") || is_list(form, "assert_malformed") ||
	         is_list(form, "assert_unlinkable"))
		add_need(&needs->own, "validation");
	else if (is_action(form) || is_action(subject))
		take_action(scope, is_action(form) ? form : subject, needs);
	else if (is_list(subject, "module"))
		needs->own = module_read(subject)->whole;
	else if (!is_list(form, "register"))
		add_need(&needs->own, "unread module");
}

void print_needs(const char *name, struct bytes source, FILE *out)
{
	struct lexer lexer = lexer_over(NULL, source);
	struct scope scope = {0};
	struct tree tree = {0};
	struct needs_record run = {.script = name};
	while (tree_next(&lexer, &tree)) {
		struct needs_record needs = {.script = name};
		take_directive(&scope, tree.nodes.at, &needs);
		if (memcmp(&needs.own, &run.own, sizeof run.own) != 0 ||
		    memcmp(&needs.earlier, &run.earlier, sizeof run.earlier) != 0) {
			if (run.count)
				needs_write(out, &run);
			run = needs;
		}
		run.count++;
	}
	if (run.count)
		needs_write(out, &run);
	map_free(&scope.definitions);
	map_free(&scope.instances);
	free(tree.nodes.at);
}
