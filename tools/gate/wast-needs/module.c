#include "gate/wast-needs/module.h"

#include <ctype.h>

/* A function, type or global, or the rest of the module. */
struct part {
	struct need_set needs;
	LIST(struct part *) users;
};

enum space { FUNCTIONS, TYPES, GLOBALS, MEMORIES, TABLES, SPACES };
static const char *const keywords[] = {"func", "type", "global", "memory", "table"};

struct draft {
	struct module *module;
	struct part *itself;
	LIST(struct part *) parts;
	struct map by_name[SPACES]; /* and by index */
	uint32_t counts[SPACES];
};

static struct part *new_part(struct draft *draft)
{
	return APPEND(draft->parts, allocate(1, sizeof(struct part)));
}

/* A part may be used before it is defined, so a name stands for a part of its own that uses it. */
static struct part *part_named(struct draft *draft, enum space space, const char *name)
{
	struct part *part = map_get(&draft->by_name[space], name);
	if (!part)
		map_set(&draft->by_name[space], name, part = new_part(draft));
	return part;
}

static void note_use(struct part *user, struct part *used)
{
	APPEND(used->users, user);
}

static enum space space_of(const struct node *field)
{
	enum space space = 0;
	while (space < SPACES && !is_list(field, keywords[space]))
		space++;
	return space;
}

/* Of what the word's operand is an index, or SPACES. */
static enum space space_of_operand(const char *word)
{
	if (same(word, "call") || same(word, "return_call") || same(word, "start"))
		return FUNCTIONS;
	return same(word, "type") ? TYPES : after(word, "global.") ? GLOBALS : SPACES;
}

static bool has_several_results(const struct node *list)
{
	size_t results = 0;
	FOR_EACH_CHILD (child, list) {
		results = is_list(child, "result")
		              ? results + (child_at(child, 1) != NULL) + (child_at(child, 2) != NULL)
		              : 0;
		if (results > 1)
			return true;
	}
	return false;
}

static bool is_arithmetic(const char *word)
{
	const char *operation = after(word, "i32.") ? word + 4 : after(word, "i64.");
	return operation &&
	       (same(operation, "add") || same(operation, "sub") || same(operation, "mul"));
}

/* Outside functions and types, what WebAssembly 1.0 has too says nothing of a feature. */
static bool is_plain_in_a_declaration(const char *word)
{
	return same(word, "funcref") || same(word, "ref.func");
}

static void scan(struct draft *draft, struct part *part, const struct node *field)
{
	bool is_code = is_list(field, "func") || is_list(field, "type");
	for (const struct node *node = field, *end = field + field->size; node < end; node++) {
		if (has_several_results(node))
			add_need(&part->needs, "several results");
		if (node->token.kind != TOKEN_ATOM || !islower(node->token.text.data[0]))
			continue;
		const char *word = spelled("", node);
		if (!is_code && is_arithmetic(word))
			add_need(&draft->itself->needs, "extended constants");
		else if (is_code || !is_plain_in_a_declaration(word))
			add_need(&part->needs, word);
		enum space space = space_of_operand(word);
		if (space != SPACES && node + 1 < end && node[1].token.kind == TOKEN_ATOM)
			note_use(part, part_named(draft, space, spelled("", node + 1)));
	}
}

static void note_export(struct draft *draft, const struct node *export, struct part *part)
{
	map_set(&draft->module->exports, spelled("", child_at(export, 1)), &part->needs);
}

static struct part *define(struct draft *draft, enum space space, const struct node *field)
{
	char *index = format("%" PRIu32, draft->counts[space]++);
	struct part *part = part_named(draft, space, index);
	free(index);
	if (is_name(child_at(field, 1)))
		note_use(part_named(draft, space, spelled("", child_at(field, 1))), part);
	FOR_EACH_CHILD (child, field)
		if (is_list(child, "export"))
			note_export(draft, child, part);
	return part;
}

static void read_field(struct draft *draft, const struct node *field, bool is_imported)
{
	static const char *const imports[SPACES + 1] = {
	    "imported functions", "", "imported globals", "imported memories", "imported tables", ""};
	struct need_set *itself = &draft->itself->needs;
	enum space space = space_of(field);
	bool is_storage = space == MEMORIES || space == TABLES;
	struct part *part = space == SPACES ? NULL : define(draft, space, field);
	scan(draft, part && !is_storage ? part : draft->itself, field);

	if (is_imported || find_child(field, "import"))
		add_need(itself, imports[space]);
	if (is_storage && find_child(field, "i64"))
		add_need(itself, space == MEMORIES ? "64-bit memories" : "64-bit tables");
	if (is_storage && draft->counts[space] > 1)
		add_need(itself, space == MEMORIES ? "several memories" : "several tables");
	if (space != FUNCTIONS && find_child(field, "data"))
		add_need(itself, "data segments");
	if (space != FUNCTIONS && find_child(field, "elem"))
		add_need(itself, "element segments");
	if (is_list(field, "start"))
		add_need(itself, "start functions");
	if (part && space == TYPES && !find_child(field, "func"))
		note_use(draft->itself, part);
}

static void read_fields(struct draft *draft, const struct node *form)
{
	FOR_EACH_CHILD (field, form) {
		const struct node *exported = is_list(field, "export") ? child_at(field, 2) : NULL;
		if (is_word(field, "binary") || is_word(field, "quote") || is_word(field, "file")) {
			add_need(&draft->itself->needs, "unread module");
		} else if (is_list(field, "import") && child_at(field, 3)) {
			read_field(draft, child_at(field, 3), true);
		} else if (space_of(exported) != SPACES) {
			note_export(draft, field,
			            part_named(draft, space_of(exported), spelled("", child_at(exported, 1))));
		} else if (is_list(field, "rec")) {
			add_need(&draft->itself->needs, "rec");
			FOR_EACH_CHILD (type, field)
				read_field(draft, type, false);
		} else if (field->size > 1) {
			read_field(draft, field, false);
		}
	}
}

/* Passes each part's needs on to its users, until none has any to pass on. */
static void spread(struct draft *draft)
{
	LIST(struct part *) waiting = {0};
	FOR_EACH (part, draft->parts)
		APPEND(waiting, *part);
	while (waiting.count) {
		const struct part *part = waiting.at[--waiting.count];
		add_needs(&draft->module->whole, &part->needs);
		FOR_EACH (user, part->users)
			if (add_needs(&(*user)->needs, &part->needs))
				APPEND(waiting, *user);
	}
	free(waiting.at);
}

struct module *module_read(const struct node *form)
{
	struct draft draft = {.module = allocate(1, sizeof *draft.module)};
	draft.itself = new_part(&draft);
	if (is_list(form, "module"))
		read_fields(&draft, form);
	else
		add_need(&draft.itself->needs, "unread module");
	spread(&draft);
	draft.module->itself = draft.itself->needs;
	FOR_EACH (part, draft.parts)
		free((*part)->users.at);
	free(draft.parts.at);
	for (enum space space = 0; space < SPACES; space++)
		map_free(&draft.by_name[space]);
	return draft.module;
}
