#include "findings/wast-reduce/layout.h"

#include "lib/base/map.h"
#include "lib/record/shape.h"
#include "lib/script/tree.h"
#include "lib/wasm/host/operation.h"

enum { COLUMNS = 100, DEEPEST = 60 };
#define BLOCKS "block loop if try try_table"

struct layout {
	const struct node *module;
	bool *is_hidden; /* by node */
};

static bool is_one_of(const struct node *list, const char *keywords)
{
	return list && list->size > 1 && has_word(keywords, spelled("", list + 1));
}

static void hide(struct layout *layout, const struct node *node)
{
	memset(layout->is_hidden + (node - layout->module), true, node->size);
}

static bool is_shown(const struct layout *layout, const struct node *node)
{
	return !layout->is_hidden[node - layout->module];
}

static bool is_mentioned(const struct layout *layout, const struct node *scope,
                         const struct node *name)
{
	for (const struct node *node = scope; node < scope + scope->size; node++)
		if (node != name && is_shown(layout, node) &&
		    bytes_equal(node->token.text, name->token.text))
			return true;
	return false;
}

/* A plain signature is spelt out beside each use, so it needs no name. */
static void hide_signature(struct layout *layout, const struct node *type)
{
	const struct node *name = child_at(type, 1), *signature = find_child(type, "func");
	if (!signature || !is_name(name))
		return;
	for (const struct node *user = layout->module; user < layout->module + layout->module->size;
	     user++) {
		const struct node *use =
		    is_one_of(user, "func tag " BLOCKS) ? find_child(user, "type") : NULL;
		if (use && use->size == 3 && bytes_equal(use[2].token.text, name->token.text) &&
		    (signature->size == 2 || find_child(user, "param") || find_child(user, "result")))
			hide(layout, use);
	}
	if (!is_mentioned(layout, layout->module, name))
		hide(layout, type);
}

/* The function that an export field names, or NULL. */
static const struct node *exported_function(const struct node *field)
{
	const struct node *subject = is_list(field, "export") ? find_child(field, "func") : NULL;
	return subject ? child_at(subject, 1) : NULL;
}

static void put_exports(struct text *out, const struct layout *layout, const struct node *name)
{
	FOR_EACH_CHILD (field, layout->module)
		if (!is_shown(layout, field) && exported_function(field) &&
		    bytes_equal(exported_function(field)->token.text, name->token.text))
			text_printf(out, " (export %s)", spelled("", child_at(field, 1)));
}

/* Those of a module's own functions are written within them. */
static void hide_exports(struct layout *layout)
{
	FOR_EACH_CHILD (function, layout->module)
		FOR_EACH_CHILD (field, layout->module)
			if (is_list(function, "func") && is_name(child_at(function, 1)) &&
			    exported_function(field) &&
			    bytes_equal(exported_function(field)->token.text, function[2].token.text))
				hide(layout, field);
}

static void hide_idle_names(struct layout *layout)
{
	FOR_EACH_CHILD (field, layout->module)
		for (const struct node *list = field; list < field + field->size; list++) {
			bool is_block = is_one_of(list, BLOCKS);
			bool declares =
			    is_block || (list == field && is_one_of(list, "func memory table data elem"));
			if (declares && is_name(child_at(list, 1)) &&
			    !is_mentioned(layout, is_block ? list : layout->module, list + 2))
				hide(layout, list + 2);
		}
}

/* A disassembler writes every float in hexadecimal, and wasm-tools marks the names that it made. */
static void put_atom(struct text *out, const struct node *atom, const struct node *list)
{
	bool is_float = is_one_of(list, "f32.const f64.const"), is_vector = is_list(list, "v128.const");
	const char *word = spelled("", atom);
	char *end;
	double number = strtod(word, &end);
	if ((is_float || is_vector) && strstr(word, "0x") && !*end && number > -1000 && number < 1000 &&
	    number * 4 == (int)(number * 4))
		text_printf(out, "%g", number);
	else
		text_printf(out, after(word, "$#") ? "$%s" : "%s", after(word, "$#") ? word + 2 : word);
}

/* wasm2wat prints a constant of several instructions as one list, which no assembler reads. */
static bool is_flat_constant(const struct node *list, const struct node *field)
{
	size_t instructions = 0;
	FOR_EACH_CHILD (child, list)
		instructions += operation_named(spelled("", child)) != NULL;
	return instructions > 1 && is_one_of(field, "global elem data") &&
	       !is_one_of(list, "offset item");
}

static bool fits(const struct layout *layout, const struct node *list, size_t room)
{
	size_t size = 0;
	for (const struct node *node = list; node < list + list->size && size <= room; node++)
		size += is_shown(layout, node) ? node->token.text.size + 1 : 0;
	return size <= room;
}

static void put_children(struct text *out, const struct layout *layout, const struct node *list,
                         size_t indent, bool is_on_one_line);

static void put_node(struct text *out, const struct layout *layout, const struct node *node,
                     const struct node *parent, size_t indent)
{
	if (node->token.kind != TOKEN_OPEN) {
		put_atom(out, node, parent);
		return;
	}
	bool is_flat = is_flat_constant(node, parent), is_bare = is_flat && is_list(parent, "global");
	text_printf(out, "%s%s",
	            is_bare   ? ""
	            : is_flat ? "(offset "
	                      : "(",
	            spelled("", child_at(node, 0)));
	put_children(out, layout, node, indent < DEEPEST ? indent + 2 : indent,
	             fits(layout, node, COLUMNS - indent));
	text_put(out, is_bare ? "" : ")");
}

static void put_children(struct text *out, const struct layout *layout, const struct node *list,
                         size_t indent, bool is_on_one_line)
{
	bool is_heading = list != layout->module;
	FOR_EACH_CHILD (child, list) {
		if (child == list + 3 && is_list(list, "func"))
			put_exports(out, layout, list + 2);
		if (child == list + 1 || !is_shown(layout, child))
			continue;
		is_heading &=
		    child->token.kind == TOKEN_ATOM || is_one_of(child, "export type param result");
		bool follows_atom = child->token.kind == TOKEN_ATOM && !operation_named(spelled("", child));
		text_printf(out, is_heading || is_on_one_line || follows_atom ? " " : "\n%*s", (int)indent,
		            "");
		put_node(out, layout, child, list, indent);
	}
}

bool lay_out_fields(struct text *out, struct bytes module, bool keeps_types)
{
	struct lexer lexer = lexer_over(NULL, module);
	struct tree tree = {0};
	bool is_module = tree_next(&lexer, &tree) && is_list(tree.nodes.at, "module");
	if (is_module) {
		struct layout layout = {tree.nodes.at, allocate(tree.nodes.count, sizeof(bool))};
		FOR_EACH_CHILD (field, layout.module)
			if (!keeps_types && is_list(field, "type"))
				hide_signature(&layout, field);
		hide_exports(&layout);
		hide_idle_names(&layout);
		put_children(out, &layout, layout.module, 2, false);
		text_put(out, ")");
		free(layout.is_hidden);
	}
	free(tree.nodes.at);
	return is_module;
}
