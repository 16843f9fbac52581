#include "lib/record/effects.h"

#include "lib/base/digest.h"
#include "lib/base/record.h"
#include "lib/record/open-bits.h"
#include "lib/wasm/stand-in.h"

#include <ctype.h>
#include <nettle/base16.h>

enum { LONGEST_SPELLING = 1 << 16 };

bool is_effect(const char *word)
{
	return after(word, "call:") || after(word, "output:") || after(word, "memory:") ||
	       after(word, "rest:") || after(word, "size:") || after(word, "open:");
}

void put_plainly(struct text *out, struct bytes text)
{
	for (const uint8_t *at = text.data; at < text.data + text.size; at++)
		text_printf(out, isalnum(*at) || (*at && strchr("_.,:=+-", *at)) ? "%c" : "%%%02x", *at);
}

struct speller {
	struct text out;
	uint64_t last_tag, last_value;
	uint64_t run_end; /* of the last run of changed bytes, if that is the last word; else 0 */
};

static void put_changed_bytes(struct speller *speller, uint64_t was)
{
	for (uint64_t i = 0, address = speller->last_tag; i < 8; i++, address++) {
		uint8_t now = (uint8_t)(speller->last_value >> 8 * i);
		if (now == (uint8_t)(was >> 8 * i))
			continue;
		if (!speller->run_end || speller->run_end != address)
			text_printf(&speller->out, " memory:0x%" PRIx64 "=", address);
		text_printf(&speller->out, "%02x", now);
		speller->run_end = address + 1;
	}
}

static void put_note(struct speller *speller, const struct wasm_module *module, struct note note)
{
	struct text *out = &speller->out;
	if (note.tag == EFFECT_CALL && note.value < module->imports.count) {
		text_put(out, " call:");
		put_plainly(out, module->imports.at[note.value].module);
		text_put(out, ".");
		put_plainly(out, module->imports.at[note.value].name);
		text_put(out, "()");
	} else if (note.tag == EFFECT_ARGUMENT && out->size && out->data[out->size - 1] == ')') {
		out->size--;
		text_printf(out, "%s%" PRIu64 ")", speller->last_tag == EFFECT_CALL ? "" : ",", note.value);
	} else if (note.tag == EFFECT_OUTPUT && note.value <= UINT8_MAX) {
		text_put(out, speller->last_tag == EFFECT_OUTPUT ? "" : " output:");
		put_plainly(out, (struct bytes){&(uint8_t){(uint8_t)note.value}, 1});
	} else if (note.tag == EFFECT_WAS) {
		put_changed_bytes(speller, note.value);
	} else if (note.tag % 2) {
		text_printf(out, " %s:%" PRIu64, note.tag == EFFECT_SIZE ? "size" : "rest", note.value);
	}
	speller->last_tag = note.tag;
	speller->last_value = note.value;
}

char *spell_effects(const struct wasm_module *module, const char *numbers, int base)
{
	struct speller speller = {0};
	for (char *end;; numbers = end) {
		struct note note = {strtoull(numbers, &end, base), strtoull(end, &end, base)};
		if (end == numbers)
			break;
		put_note(&speller, module, note);
	}
	struct text *out = &speller.out;
	if (speller.last_tag != EFFECT_SIZE)
		die("a list of effects does not end with the memory's size");
	if (out->size > LONGEST_SPELLING) {
		struct digest rest = digest_of(text_bytes(out));
		/* No word is cut within its first letters, by which it is known. */
		const char *last = memrchr(out->data, ' ', LONGEST_SPELLING);
		out->size =
		    (size_t)(last - out->data) + (out->data + LONGEST_SPELLING - last > 64 ? 64 : 0);
		text_printf(out, " rest:" SHORT_DIGEST, rest.hex);
	}
	return out->data + 1;
}

struct run {
	uint64_t address;
	const char *digits;
};

/* Any other word has an address past all. */
static struct run run_in(const char *word)
{
	char *end = NULL;
	uint64_t address = after(word, "memory:") ? strtoull(after(word, "memory:"), &end, 16) : 0;
	return end && *end == '=' ? (struct run){address, end + 1} : (struct run){UINT64_MAX, ""};
}

static void put_byte(struct text *out, struct run run, uint64_t address)
{
	text_printf(out, run.address == address && *run.digits ? "0x%.2s" : "no change", run.digits);
}

static void describe_bytes(struct text *out, struct run wanted, struct run got)
{
	while (wanted.address == got.address && *wanted.digits && wanted.digits[1] &&
	       strncmp(wanted.digits, got.digits, 2) == 0) {
		wanted = (struct run){wanted.address + 1, wanted.digits + 2};
		got = (struct run){got.address + 1, got.digits + 2};
	}
	uint64_t address = wanted.address < got.address ? wanted.address : got.address;
	text_put(out, "expected ");
	put_byte(out, wanted, address);
	text_printf(out, " at address 0x%1$" PRIx64 " (%1$" PRIu64 "), got ", address);
	put_byte(out, got, address);
}

static bool is_of_host(const char *word)
{
	return after(word, "call:") || after(word, "output:");
}

void describe_first_difference(struct text *out, const char *expected, const char *got)
{
	enum { CONTEXT = 30 };
	char *copies[] = {nearest_effects(expected, got), duplicate(got)},
	     *rest[] = {copies[0], copies[1]};
	const char *words[2];
	do
		for (size_t i = 0; i < 2; i++)
			words[i] = next_word(&rest[i], ' ');
	while (words[0] && words[1] && same(words[0], words[1]));
	for (size_t i = 0; i < 2; i++)
		words[i] = words[i] ? words[i] : "nothing";

	size_t alike = 0;
	while (after(words[0], "output:") && words[0][alike] && words[0][alike] == words[1][alike])
		alike++;
	size_t from = alike > 2 * CONTEXT ? alike - CONTEXT : 0;
	if (is_of_host(words[0]) || is_of_host(words[1]))
		text_printf(out, "expected %1$s%2$.120s, got %1$s%3$.120s", from ? "output:..." : "",
		            is_of_host(words[0]) ? words[0] + from : "no further call to the host",
		            is_of_host(words[1]) ? words[1] + from : "no further call to the host");
	else if (after(words[0], "memory:") || after(words[1], "memory:"))
		describe_bytes(out, run_in(words[0]), run_in(words[1]));
	else
		text_printf(out, "expected %s, got %s", words[0], words[1]);
	free(copies[0]);
	free(copies[1]);
}

struct text bytes_to_fill(const char *arguments, uint64_t *address)
{
	char *digits;
	*address = strtoull(arguments, &digits, 10);
	struct text bytes = {allocate(strlen(digits) + 1, 1), 0, strlen(digits) + 1};
	struct base16_decode_ctx decoder;
	base16_decode_init(&decoder);
	if (!base16_decode_update(&decoder, &bytes.size, (uint8_t *)bytes.data, strlen(digits), digits))
		die("'%s' is not an address and bytes", arguments);
	return bytes;
}

bool next_range(const char **arguments, uint64_t *address, uint64_t *size)
{
	char *end;
	*address = strtoull(*arguments, &end, 10);
	*size = strtoull(end, &end, 10);
	bool has_more = end != *arguments;
	*arguments = end;
	return has_more;
}
