#include "findings/wast-reduce/measure.h"

#include "findings/wast-reduce/code.h"
#include "lib/record/value.h"

/* What any script may need, and what is alone no bug. */
#define TRIVIA CONSTANTS " local.get drop nop block"

const char *plainer_access(const char *name, size_t index)
{
	const struct operator_type *own = operator_named(name), *other;
	if (!own || (own->traits & (TAKES_ADDRESS | TAKES_LANE)) != TAKES_ADDRESS)
		return NULL;
	for (size_t i = 0; (other = operator_at(i)) != own; i++)
		if (other->traits == own->traits && other->result == own->result &&
		    other->operand_count == own->operand_count && other->operands[1] == own->operands[1] &&
		    !index--)
			return other->name;
	return NULL;
}

/* Every script has the type i32. */
static const char *type_in(const struct node *node)
{
	for (enum value_type type = I64; type <= V128; type++) {
		const char *rest = after(node->word, type_name(type));
		if (rest && (!*rest || *rest == '.'))
			return type_name(type);
	}
	return NULL;
}

static uint64_t cost_of_node(const struct node *node)
{
	if (!node->is_list && type_in(node))
		return 10;
	if (!node->is_list)
		return *node->word == '$' ? 1 : 2 * strlen(node->word) - same(node->word, "0");
	uint64_t rank = 0;
	while (plainer_access(node->word, rank))
		rank++;
	if (is(node, "module func global memory table data elem import start " ACTIONS))
		return 1000;
	if (!is_instruction(node) || is(node, CONSTANTS " local.get"))
		return 100;
	return is(node, TRIVIA) ? 500 : 1000 + rank;
}

uint64_t cost_of(struct node *script)
{
	uint64_t cost = 0;
	WALK (node, script)
		cost += cost_of_node(node);
	return cost;
}

static const char *trait_of(const struct node *node)
{
	if (is(node, "memory table") && is_wide(node))
		return is(node, "memory") ? "memory64" : "table64";
	if (is(node, "memory") && is(node->parent, "module") &&
	    node != find_field(node, "memory", NULL))
		return "several-memories";
	if (is(node, "func " BLOCKS) && count_declared(node, "result") > 1)
		return "several-results";
	if (is(node, BLOCKS) && count_declared(node, "param"))
		return "block-parameters";
	if (operator_named(node->word) && !is_instruction(node))
		return "computed-constant";
	return is(node, "import start") ? node->word : NULL;
}

static bool is_operator(const struct node *instruction)
{
	const struct operator_type *type = operator_named(instruction->word);
	if (type)
		return !has_word("loads stores", type->family);
	return strchr(instruction->word, '.') && !after(instruction->word, "local.") &&
	       !after(instruction->word, "global.");
}

static char *sorted_words(struct map *set)
{
	LIST(const char *) words = {0};
	for (size_t i = 0; i < set->capacity; i++)
		if (set->entries[i].key)
			APPEND(words, set->entries[i].key);
	SORT(words, by_text);
	struct text out = {0};
	text_put(&out, "");
	FOR_EACH (word, words)
		text_printf(&out, out.size ? " %s" : "%s", *word);
	free(words.at);
	map_free(set);
	return out.data;
}

struct shape shape_of(struct node *script)
{
	struct map operators = {0}, plumbing = {0}, traits = {0};
	uint32_t size = 0, uses = 0;
	bool drops = false, does_more = false;
	WALK (node, script) {
		size += node->is_list;
		uses += is_instruction(node) && !is(node, TRIVIA) && is_operator(node);
		if (trait_of(node))
			map_add(&traits, trait_of(node));
		if (type_in(node))
			map_add(&plumbing, type_in(node));
		if (is_instruction(node) && !is(node, TRIVIA))
			map_add(is_operator(node) ? &operators : &plumbing, node->word);
		if (is(node, "data elem"))
			map_add(&plumbing, node->word);
		drops |= is(node, "drop");
		does_more |= trait_of(node) || (is_instruction(node) && !is(node, TRIVIA));
	}
	/* A drop matters only where there is nothing else to blame. */
	if (drops && !does_more)
		map_add(&plumbing, "drop");
	return (struct shape){size, uses, sorted_words(&operators), sorted_words(&plumbing),
	                      sorted_words(&traits)};
}

static char *construct_of(const struct node *node)
{
	if (!node->is_list && is(node->parent, "param") && type_in(node))
		return format("param %s", node->word);
	return trait_of(node) ? duplicate(trait_of(node)) : NULL;
}

struct map constructs_of(struct node *script)
{
	struct map constructs = {0};
	WALK (node, script) {
		char *construct = construct_of(node);
		map_add(&constructs, construct ? construct : "");
		free(construct);
	}
	return constructs;
}

bool has_other_constructs(struct node *script, const struct map *constructs)
{
	struct map own = constructs_of(script);
	bool has_other = false;
	for (size_t i = 0; i < own.capacity; i++)
		has_other |= own.entries[i].key && !map_get(constructs, own.entries[i].key);
	map_free(&own);
	return has_other;
}
