/* Edits that make constants, arguments and data plainer. */
#include "findings/wast-reduce/edit.h"

#include "findings/wast-reduce/code.h"

#include <ctype.h>

enum { PLAIN_NUMBERS = 4, MASKS = 8 };

static bool is_number(const struct node *node)
{
	return !node->is_list && node->parent && !enclosing(node, "data elem") &&
	       is(node->parent, "i32.const i64.const f32.const f64.const v128.const") &&
	       !(is(node->parent, "v128.const") && node->place == 0);
}

static bool put_plain_number(struct node *node, uint32_t variant)
{
	static const char *const numbers[PLAIN_NUMBERS] = {"0", "1", "2", "-1"};
	if (!is_number(node) || same(node->word, numbers[variant]))
		return false;
	node->word = numbers[variant];
	return true;
}

/* Keeps some bits of an integer, in whichever spelling is short. */
static bool keep_some_bits(struct node *node, uint32_t variant)
{
	static const uint64_t masks[MASKS] = {0xf,        0xff,        0xffff,     0x80000000,
	                                      UINT32_MAX, 0x100000000, 1ULL << 63, ~0ULL << 32};
	if (!is_number(node) || !is(node->parent, "i32.const i64.const"))
		return false;
	uint64_t bits = strtoull(node->word, NULL, strchr(node->word, 'x') ? 16 : 10);
	bits &= masks[variant] & (is(node->parent, "i32.const") ? UINT32_MAX : UINT64_MAX);
	struct node *shorter = new_node(bits < 1000 ? "%" PRIu64 : "0x%" PRIx64, bits);
	node->word = shorter->word;
	free_tree(shorter);
	return true;
}

/* Keeps the first half, quarter and so on. */
static bool shorten_data(struct node *node, uint32_t variant)
{
	if (*node->word != '"' || !is(node->parent, "data"))
		return false;
	if (same(node->word, "\"\"")) {
		discard(node->parent);
		return true;
	}
	size_t wanted = (strlen(node->word) - 2) >> (4 - variant), size = 0;
	const char *data = node->word + 1;
	while (size < wanted)
		size += data[size] != '\\' ? 1 : isxdigit((uint8_t)data[size + 1]) ? 3 : 2;
	if (strstr(data, "\\u"))
		return false;
	struct node *shorter = new_node("\"%.*s\"", (int)size, data);
	node->word = shorter->word;
	free_tree(shorter);
	return true;
}

const struct edit_kind constant_edits[] = {
    {put_plain_number, PLAIN_NUMBERS, false},
    {keep_some_bits, MASKS, false},
    {shorten_data, 4, false},
    {0},
};
