#include "lib/script/tree.h"

bool tree_next(struct lexer *lexer, struct tree *tree)
{
	LIST(size_t) open = {0};
	tree->nodes.count = 0;
	for (struct token token;
	     (open.count || !tree->nodes.count) && (token = lexer_next(lexer)).kind != TOKEN_END;) {
		if (token.kind == TOKEN_OPEN)
			APPEND(open, tree->nodes.count);
		if (token.kind == TOKEN_CLOSE && open.count) {
			size_t list = open.at[--open.count];
			tree->nodes.at[list].size = tree->nodes.count - list;
		} else if (token.kind != TOKEN_ANNOTATION) {
			APPEND(tree->nodes, (struct node){token, 1});
		}
	}
	free(open.at);
	return tree->nodes.count && !open.count && tree->nodes.at->token.kind == TOKEN_OPEN;
}

const struct node *child_at(const struct node *list, size_t place)
{
	FOR_EACH_CHILD (child, list)
		if (!place--)
			return child;
	return NULL;
}

bool is_word(const struct node *node, const char *word)
{
	return node && node->token.kind == TOKEN_ATOM && bytes_are(node->token.text, word);
}

bool is_list(const struct node *node, const char *keyword)
{
	return node && node->size > 1 && is_word(node + 1, keyword);
}

bool is_name(const struct node *node)
{
	return node && is_identifier(node->token);
}

const struct node *find_child(const struct node *list, const char *keyword)
{
	FOR_EACH_CHILD (child, list)
		if (is_word(child, keyword) || is_list(child, keyword))
			return child;
	return NULL;
}

const char *spelled(const char *prefix, const struct node *node)
{
	static struct text text;
	text_clear(&text);
	text_put(&text, prefix);
	if (node)
		text_add(&text, node->token.text.data, node->token.text.size);
	return text.data;
}
