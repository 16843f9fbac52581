/* A script as a tree of lists and atoms. */
#pragma once

#include "lib/base/base.h"

struct node {
	const char *word; /* an atom's text, or the keyword of a list; it lasts until exit */
	bool is_list;
	uint32_t id; /* copies keep it */
	struct node *parent;
	size_t place; /* among its children */
	LIST(struct node *) children;
};

typedef LIST(struct node *) node_list;

/* The root is a list with no keyword. */
struct node *parse_script(const char *file, struct bytes text);
/* One list or atom. */
struct node *new_node(const char *pattern, ...) PRINTF_LIKE(1);
struct node *copy_tree(const struct node *node);
void free_tree(struct node *node);
void put_tree(struct text *out, const struct node *node);
/* With lines of about 100 columns. */
void put_pretty(struct text *out, const struct node *node);

/* The next node of the tree under `top`, parents first; NULL after the last. */
struct node *walk(const struct node *node, const struct node *top);
#define WALK(each, top) for (struct node *each = (top); each; each = walk(each, top))
struct node *find_id(struct node *top, uint32_t id);

/* Whether it is a list whose keyword is one of these, which have spaces between. NULL is none. */
bool is(const struct node *node, const char *keywords);
/* NULL past the end. */
struct node *child_at(const struct node *list, size_t index);
struct node *last_child(const struct node *list);
struct node *first_child(const struct node *list, const char *keywords);
bool has_atom(const struct node *list, const char *word);
/* The node itself counts. */
struct node *enclosing(const struct node *node, const char *keywords);

void insert_child(struct node *list, size_t place, struct node *child);
void add_child(struct node *list, struct node *child);
struct node *detach(struct node *node);
void discard(struct node *node);
/* The substitute may be inside the node, which is freed. */
void replace(struct node *node, struct node *substitute);
/* Makes the node the last child of the wrapper, which takes its place. */
void wrap(struct node *node, struct node *wrapper);
