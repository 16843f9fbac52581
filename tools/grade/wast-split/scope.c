#include "grade/wast-split/scope.h"

void set_note(struct script *script, enum outcome outcome, const char *why, const char *name)
{
	if (!script->now.note)
		script->now.note = note_of(outcome, "%s%s", why, name);
}

static void note_missing(struct script *script, const char *why, const char *name)
{
	if (script->includes_unread)
		set_note(script, OUTCOME_UNSUPPORTED, "its module may be in an included script", "");
	else
		set_note(script, OUTCOME_MISTAKE, why, name);
}

static void use_module(struct script *script, const struct module *module, enum action action)
{
	script->now.action = action;
	script->now.module = module;
	text_put(&script->now.name, module->file);
	script->now.imports = module->imported;
}

void take_body(struct script *script, struct token open, enum action action, bool binary_only)
{
	struct text content = {0};
	struct module *module = allocate(1, sizeof *module);
	*module = take_module_body(&script->parser, open, &content);
	if (binary_only && !module->is_binary) {
		set_note(script, OUTCOME_SKIPPED, "malformed text never reaches a compiler of binaries",
		         "");
	} else {
		use_module(script, module, action);
		if (script->folder && map_add(&script->written, module->file)) {
			char *path = format("%s/%s", script->folder, module->file);
			write_file(path, text_bytes(&content));
			free(path);
		}
	}
	free(content.data);
}

static void bind_instance(struct script *script, const char *name)
{
	struct instance *instance = allocate(1, sizeof *instance);
	*instance = (struct instance){script->now.number, script->now.module};
	script->last_instance = instance;
	if (name) {
		map_set(&script->instances, name, instance);
		text_put(&script->now.identifier, name);
	}
}

/* Takes `$instance? $definition?`, and returns the first. The caller frees it. */
static char *take_instance_of_definition(struct script *script, enum action action)
{
	char *name = take_identifier(&script->parser), *definition = take_identifier(&script->parser);
	const struct module *module = name ? script->last_unnamed_definition : script->last_definition;
	/* A lone name is the definition's. If it cannot be, it is the instance's, as in wasmtime. */
	if (name && !definition && (map_get(&script->definitions, name) || !module)) {
		definition = name;
		name = NULL;
	}
	if (definition)
		module = map_get(&script->definitions, definition);
	if (module)
		use_module(script, module, action);
	else if (definition)
		note_missing(script, "no module is defined as $", definition);
	else
		note_missing(script, "no module comes before this", "");
	free(definition);
	return name;
}

void take_module(struct script *script)
{
	struct parser *parser = &script->parser;
	if (take_atom(parser, "instance")) {
		char *name = take_instance_of_definition(script, ACTION_INSTANTIATE);
		bind_instance(script, name);
		free(name);
		return;
	}
	bool only_defines = take_atom(parser, "definition");
	char *name = take_identifier(parser);
	bool is_hosted = !only_defines && take_atom(parser, "hosted");
	take_body(script, script->now.open, only_defines ? ACTION_DEFINE : ACTION_INSTANTIATE, false);
	if (is_hosted)
		script->now.imports = format(HOSTED " %s", script->now.imports);
	script->last_definition = script->now.module;
	if (name)
		map_set(&script->definitions, name, script->now.module);
	else if (only_defines)
		script->last_unnamed_definition = script->now.module;
	if (!only_defines)
		bind_instance(script, name);
	free(name);
}

static void skip_component(struct script *script, struct token open)
{
	skip_rest(&script->parser, open);
	set_note(script, OUTCOME_UNSUPPORTED, "the component model", "");
}

/* It comes into scope all the same, or its actions would go to the module before it. */
void take_component(struct script *script)
{
	struct parser *parser = &script->parser;
	bool only_defines = take_atom(parser, "definition");
	take_atom(parser, "instance");
	char *name = take_identifier(parser);
	skip_component(script, script->now.open);
	if (!only_defines)
		bind_instance(script, name);
	free(name);
}

bool at_module(const struct parser *parser)
{
	return at_list(parser, "module") || at_list(parser, "component");
}

void take_inner_module(struct script *script, enum action action, bool binary_only)
{
	struct parser *parser = &script->parser;
	if (!at_module(parser))
		syntax_error(&parser->lexer, parser->token, "expected a module");
	struct token open = take(parser);
	if (!take_atom(parser, "module")) {
		skip_component(script, open);
	} else if (links_imports(action) && take_atom(parser, "instance")) {
		free(take_instance_of_definition(script, action));
	} else {
		take_atom(parser, "definition");
		free(take_identifier(parser));
		bool is_hosted = take_atom(parser, "hosted");
		take_body(script, open, action, binary_only);
		if (is_hosted)
			script->now.imports = format(HOSTED " %s", script->now.imports);
		if (links_imports(action))
			script->last_definition = script->now.module;
	}
	expect_close(parser);
}

void take_instance_in_scope(struct script *script)
{
	char *name = take_identifier(&script->parser);
	const struct instance *instance =
	    name ? map_get(&script->instances, name) : script->last_instance;
	if (instance) {
		script->now.instance = instance->number;
		script->now.module = instance->module;
	} else {
		note_missing(script, name ? "no module is named $" : "no module comes before this",
		             name ? name : "");
	}
	free(name);
}
