#include "lib/record/open-bits.h"

#include "lib/base/record.h"

#include <ctype.h>

/* Takes two hexadecimal digits, if they are there. */
static bool take_byte(char **at, uint8_t *byte)
{
	if (!isxdigit((uint8_t)(*at)[0]) || !isxdigit((uint8_t)(*at)[1]))
		return false;
	*byte = (uint8_t)strtoul((char[]){(*at)[0], (*at)[1], '\0'}, NULL, 16);
	*at += 2;
	return true;
}

static bool take_bytes(struct effects *effects, const char *word)
{
	if (!after(word, "memory:") && !after(word, "open:"))
		return false;
	char *at;
	struct memory_byte byte = {strtoull(strchr(word, ':') + 1, &at, 16),
	                           .is_open = after(word, "open:")};
	if (*at++ != '=')
		return false;
	for (; take_byte(&at, &byte.value); byte.address++) {
		byte.open_bits = 0;
		if (*at == '~') {
			at++;
			take_byte(&at, &byte.open_bits);
		}
		APPEND(effects->bytes, byte);
	}
	return !*at;
}

struct effects effects_parse(const char *words)
{
	struct effects effects = {0};
	for (char *rest = duplicate(words), *word; (word = next_word(&rest, ' '));)
		if (after(word, "call:") || after(word, "output:"))
			APPEND(effects.of_host, word);
		else if (same(word, "open:host"))
			effects.is_host_open = true;
		else if (!take_bytes(&effects, word))
			text_printf(&effects.ending, " %s", word);
	return effects;
}

static int by_address(const void *left, const void *right)
{
	const struct memory_byte *a = left, *b = right;
	return (a->address > b->address) - (a->address < b->address);
}

char *effects_spell(struct effects *effects)
{
	struct text out = {0};
	text_put(&out, effects->is_host_open ? " open:host" : "");
	for (size_t i = 0; !effects->is_host_open && i < effects->of_host.count; i++)
		text_printf(&out, " %s", effects->of_host.at[i]);
	SORT(effects->bytes, by_address);
	FOR_EACH (byte, effects->bytes) {
		if (byte == effects->bytes.at || byte[-1].address + 1 != byte->address ||
		    byte[-1].is_open != byte->is_open)
			text_printf(&out, " %s:0x%" PRIx64 "=", byte->is_open ? "open" : "memory",
			            byte->address);
		text_printf(&out, "%02x", byte->value);
		if (byte->open_bits)
			text_printf(&out, "~%02x", byte->open_bits);
	}
	text_put(&out, text_string(&effects->ending));
	char *words = duplicate(out.data + (out.size > 0));
	free(out.data);
	return words;
}

static bool leaves_effects_open(const char *expected)
{
	return after(expected, "open:") || strstr(expected, " open:") || strchr(expected, '?');
}

static bool host_word_matches(const char *pattern, const char *word)
{
	for (; *pattern; pattern++)
		if (*pattern == '?')
			word += strcspn(word, pattern[1] ? ",)" : "");
		else if (*pattern != *word++)
			return false;
	return !*word;
}

char *nearest_effects(const char *expected, const char *got_words)
{
	if (!leaves_effects_open(expected))
		return duplicate(expected);
	struct effects nearest = effects_parse(expected), got = effects_parse(got_words);
	if (nearest.is_host_open)
		nearest.of_host = got.of_host;
	nearest.is_host_open = false;
	for (size_t i = 0; i < nearest.of_host.count && i < got.of_host.count; i++)
		if (host_word_matches(nearest.of_host.at[i], got.of_host.at[i]))
			nearest.of_host.at[i] = got.of_host.at[i];
	size_t kept = 0;
	FOR_EACH (byte, nearest.bytes) {
		const struct memory_byte *shown =
		    got.bytes.count ? bsearch(byte, got.bytes.at, got.bytes.count, sizeof *byte, by_address)
		                    : NULL;
		if (shown)
			byte->value ^= (byte->value ^ shown->value) & byte->open_bits;
		if (shown || !byte->is_open)
			nearest.bytes.at[kept++] = (struct memory_byte){byte->address, .value = byte->value};
	}
	nearest.bytes.count = kept;
	return effects_spell(&nearest);
}

void spell_with_open_bits(struct text *out, struct typed_value value, struct value open_bits)
{
	value_spell(out, value);
	if (value.type == V128)
		text_printf(out, "~0x%016" PRIx64 "%016" PRIx64, open_bits.high, open_bits.low);
	else
		text_printf(out, "~0x%" PRIx64, open_bits.low);
}

bool parse_with_open_bits(const char *pattern, struct typed_value *value, struct value *open_bits)
{
	const char *tilde = strchr(pattern, '~');
	if (!tilde)
		return false;
	char *exact = format("%.*s", (int)(tilde - pattern), pattern),
	     *open = format("%.*s:%s", (int)strcspn(pattern, ":"), pattern, tilde + 1);
	struct typed_value mask = {0};
	bool parses = value_parse(exact, value) && value_parse(open, &mask) && value->type <= V128;
	*open_bits = mask.bits;
	free(exact);
	free(open);
	return parses;
}
