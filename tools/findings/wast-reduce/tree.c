#include "findings/wast-reduce/tree.h"

#include "lib/base/map.h"
#include "lib/record/shape.h"
#include "lib/script/lexer.h"

#include <stdarg.h>

static struct node *make_node(struct bytes word, bool is_list)
{
	static struct map words;
	static uint32_t last_id;
	char *string = format("%.*s", (int)word.size, (const char *)word.data);
	struct node *node = allocate(1, sizeof *node);
	*node = (struct node){.word = map_intern(&words, string), .is_list = is_list, .id = ++last_id};
	free(string);
	return node;
}

struct node *parse_script(const char *file, struct bytes text)
{
	struct lexer lexer = lexer_over(file, text);
	struct node *root = make_node(bytes_of(""), true), *open = root;
	for (size_t depth = 0;;) {
		struct token token = lexer_next(&lexer);
		if (token.kind == TOKEN_OPEN) {
			token = lexer_next(&lexer);
			if (token.kind != TOKEN_ATOM || ++depth > MAX_NESTING)
				syntax_error(&lexer, token, "this list has no keyword, or is nested too deeply");
			add_child(open, make_node(token.text, true));
			open = last_child(open);
		} else if (token.kind == TOKEN_ATOM || token.kind == TOKEN_STRING) {
			add_child(open, make_node(token.text, false));
		} else if (token.kind == TOKEN_END && !depth) {
			return root;
		} else if (token.kind == TOKEN_CLOSE && depth) {
			open = open->parent;
			depth--;
		} else if (token.kind != TOKEN_ANNOTATION) {
			syntax_error(&lexer, token, "the parentheses do not match");
		}
	}
}

struct node *new_node(const char *pattern, ...)
{
	char *text;
	va_list arguments;
	va_start(arguments, pattern);
	if (vasprintf(&text, pattern, arguments) < 0)
		die("out of memory");
	va_end(arguments);
	struct node *root = parse_script("a new node", bytes_of(text));
	struct node *node = detach(child_at(root, 0));
	free_tree(root);
	free(text);
	return node;
}

struct node *copy_tree(const struct node *node)
{
	struct node *copy = allocate(1, sizeof *copy);
	*copy = (struct node){.word = node->word, .is_list = node->is_list, .id = node->id};
	FOR_EACH (child, node->children)
		add_child(copy, copy_tree(*child));
	return copy;
}

void free_tree(struct node *node)
{
	FOR_EACH (child, node->children)
		free_tree(*child);
	free(node->children.at);
	free(node);
}

void put_tree(struct text *out, const struct node *node)
{
	text_put(out, node->is_list ? "(" : "");
	text_put(out, node->word);
	FOR_EACH (child, node->children) {
		text_put(out, " ");
		put_tree(out, *child);
	}
	text_put(out, node->is_list ? ")" : "");
}

static bool fits(const struct node *node, size_t *room)
{
	size_t size = strlen(node->word) + (node->is_list ? 3 : 1);
	if (size > *room)
		return false;
	*room -= size;
	FOR_EACH (child, node->children)
		if (!fits(*child, room))
			return false;
	return true;
}

static void put_indented(struct text *out, const struct node *node, size_t indent)
{
	enum { COLUMNS = 100, DEEPEST = 60 };
	size_t room = COLUMNS - indent;
	if (!node->is_list || is(node, "invoke") || (!is(node, "module") && fits(node, &room))) {
		put_tree(out, node);
		return;
	}
	size_t inner = indent < DEEPEST ? indent + 2 : indent;
	bool is_heading = true;
	text_printf(out, "(%s", node->word);
	FOR_EACH (child, node->children) {
		is_heading &= (!(*child)->is_list && *(*child)->word != '"') ||
		              (!is(node, "module") && is(*child, "export type param result"));
		text_printf(out, is_heading ? " %*s" : "\n%*s", is_heading ? 0 : (int)inner, "");
		put_indented(out, *child, inner);
	}
	text_put(out, ")");
}

void put_pretty(struct text *out, const struct node *node)
{
	put_indented(out, node, 0);
}

struct node *walk(const struct node *node, const struct node *top)
{
	if (node->children.count)
		return node->children.at[0];
	for (; node != top; node = node->parent)
		if (node != last_child(node->parent))
			return child_at(node->parent, node->place + 1);
	return NULL;
}

struct node *find_id(struct node *top, uint32_t id)
{
	WALK (node, top)
		if (node->id == id)
			return node;
	return NULL;
}

bool is(const struct node *node, const char *keywords)
{
	return node && node->is_list && has_word(keywords, node->word);
}

struct node *child_at(const struct node *list, size_t index)
{
	return list && index < list->children.count ? list->children.at[index] : NULL;
}

struct node *last_child(const struct node *list)
{
	return list ? child_at(list, list->children.count - 1) : NULL;
}

struct node *first_child(const struct node *list, const char *keywords)
{
	for (size_t i = 0; child_at(list, i); i++)
		if (is(child_at(list, i), keywords))
			return child_at(list, i);
	return NULL;
}

bool has_atom(const struct node *list, const char *word)
{
	FOR_EACH (child, list->children)
		if (!(*child)->is_list && same((*child)->word, word))
			return true;
	return false;
}

struct node *enclosing(const struct node *node, const char *keywords)
{
	while (node && !is(node, keywords))
		node = node->parent;
	return (struct node *)node;
}

static void put_at(struct node *list, size_t place, struct node *child)
{
	list->children.at[place] = child;
	child->parent = list;
	child->place = place;
}

void insert_child(struct node *list, size_t place, struct node *child)
{
	APPEND(list->children, child);
	for (size_t i = list->children.count - 1; i > place; i--)
		put_at(list, i, list->children.at[i - 1]);
	put_at(list, place, child);
}

void add_child(struct node *list, struct node *child)
{
	insert_child(list, list->children.count, child);
}

struct node *detach(struct node *node)
{
	struct node *list = node->parent;
	if (!list)
		return node;
	list->children.count--;
	for (size_t i = node->place; i < list->children.count; i++)
		put_at(list, i, list->children.at[i + 1]);
	node->parent = NULL;
	return node;
}

void discard(struct node *node)
{
	free_tree(detach(node));
}

void replace(struct node *node, struct node *substitute)
{
	detach(substitute);
	put_at(node->parent, node->place, substitute);
	free_tree(node);
}

void wrap(struct node *node, struct node *wrapper)
{
	put_at(node->parent, node->place, wrapper);
	add_child(wrapper, node);
}
