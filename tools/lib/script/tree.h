/* One form of a script, as a tree. */
#pragma once

#include "lib/script/lexer.h"

/* The nodes lie in one array. A list is followed by all that it holds. */
struct node {
	struct token token;
	size_t size; /* with itself and all below it */
};

struct tree {
	LIST(struct node) nodes;
};

/* False at the end, and at text that is not a whole list. */
bool tree_next(struct lexer *lexer, struct tree *tree);

#define FOR_EACH_CHILD(child, list)                                                                \
	for (const struct node *child = (list) + 1; child < (list) + (list)->size; child += child->size)

/* NULL if the list is shorter. */
const struct node *child_at(const struct node *list, size_t place);
/* Each is false for NULL. */
bool is_word(const struct node *node, const char *word);
bool is_list(const struct node *node, const char *keyword);
bool is_name(const struct node *node);
/* The first child that is such a word or such a list, or NULL. */
const struct node *find_child(const struct node *list, const char *keyword);
/* The prefix and the node's text. It lasts until the next call. */
const char *spelled(const char *prefix, const struct node *node);
