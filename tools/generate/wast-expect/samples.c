#include "generate/wast-expect/samples.h"

#include "lib/base/map.h"
#include "lib/record/effects.h"
#include "lib/record/open-bits.h"

/* Beyond one bit, or the top of a payload, a few samples need not have shown all that can vary. */
static uint8_t widened(uint8_t bits)
{
	return bits & (bits - 1) && bits != 0x3f && bits != 0x07 ? 0xff : bits;
}

static uint64_t each_byte_widened(uint64_t bits)
{
	for (uint32_t shift = 0; shift < 64; shift += 8)
		bits |= (uint64_t)widened((uint8_t)(bits >> shift)) << shift;
	return bits;
}

/* The spec's pattern for a float of which just these bits are open, or NULL if it has none. */
static const char *class_of_nan(uint64_t bits, uint64_t open, bool is_double)
{
	uint64_t sign = UINT64_C(1) << (is_double ? 63 : 31),
	         payload = (UINT64_C(1) << (is_double ? 51 : 22)) - 1;
	if (open == sign && is_canonical_nan(bits, is_double))
		return "nan:canonical";
	return open == (sign | payload) && is_arithmetic_nan(bits, is_double) ? "nan:arithmetic" : NULL;
}

static bool put_lanes(struct text *out, struct value vector, struct value open, bool are_doubles)
{
	size_t start = out->size;
	text_put(out, are_doubles ? "f64x2" : "f32x4");
	for (uint32_t shift = 0; shift < 128; shift += are_doubles ? 64 : 32) {
		uint64_t bits = lane_at(vector, shift, are_doubles),
		         open_bits = lane_at(open, shift, are_doubles);
		const char *class = class_of_nan(bits, open_bits, are_doubles);
		if (open_bits && !class) {
			out->size = start;
			return false;
		}
		text_put(out, shift ? "," : ":");
		text_put(out, class ? class : format("0x%" PRIx64, bits));
	}
	return true;
}

static void put_value(struct text *out, struct typed_value value, struct value open)
{
	const char *class = value.type == F32 || value.type == F64
	                        ? class_of_nan(value.bits.low, open.low, value.type == F64)
	                        : NULL;
	if (!open.low && !open.high)
		value_spell(out, value);
	else if (class)
		text_printf(out, "%s:%s", type_name(value.type), class);
	else if (value.type != V128 ||
	         (!put_lanes(out, value.bits, open, false) && !put_lanes(out, value.bits, open, true)))
		spell_with_open_bits(out, value, open);
}

static char *pattern_of_values(sample_list samples)
{
	char **rests = allocate(samples.count, sizeof *rests);
	for (size_t i = 0; i < samples.count; i++)
		rests[i] = duplicate(samples.at[i].result.detail);
	struct text out = {0};
	text_clear(&out);
	for (const char *word; (word = next_word(&rests[0], ' '));) {
		struct typed_value first, other;
		struct value open = {0, 0};
		if (!value_parse(word, &first))
			return NULL;
		for (size_t i = 1; i < samples.count; i++) {
			if (!(word = next_word(&rests[i], ' ')) || !value_parse(word, &other))
				return NULL;
			open.low |= first.bits.low ^ other.bits.low;
			open.high |= first.bits.high ^ other.bits.high;
		}
		if (first.type > V128 && (open.low || open.high))
			return NULL;
		text_put(&out, out.size ? " " : "");
		put_value(&out, first,
		          (struct value){each_byte_widened(open.low), each_byte_widened(open.high)});
	}
	return out.data;
}

/* With a question mark for each argument or text that differs. NULL if they differ otherwise. */
static char *either_word(const char *a, const char *b)
{
	if (after(a, "output:") && after(b, "output:"))
		return duplicate(same(a, b) ? a : "output:?");
	size_t name = strcspn(a, "(");
	if (!a[name] || strncmp(a, b, name + 1) != 0)
		return NULL;
	struct text out = {0};
	text_add(&out, a, name);
	for (a += name, b += name; *a && *a != ')' && *b;) {
		size_t size = 1 + strcspn(a + 1, ",)"), other = 1 + strcspn(b + 1, ",)");
		bool is_same = size == other && !memcmp(a, b, size);
		text_printf(&out, "%.*s%s", is_same ? (int)size : 1, a, is_same ? "" : "?");
		a += size;
		b += other;
	}
	text_put(&out, ")");
	return out.data;
}

static void allow_host_words(struct effects *pattern, const struct effects *other)
{
	pattern->is_host_open |= pattern->of_host.count != other->of_host.count;
	for (size_t i = 0; !pattern->is_host_open && i < other->of_host.count; i++) {
		pattern->of_host.at[i] = either_word(pattern->of_host.at[i], other->of_host.at[i]);
		pattern->is_host_open = !pattern->of_host.at[i];
	}
}

static uint8_t *byte_at(struct sample *sample, uint64_t address)
{
	static const uint8_t zeros[4096];
	while (sample->memory.size <= address)
		text_add(&sample->memory, zeros, sizeof zeros);
	return (uint8_t *)sample->memory.data + address;
}

static uint8_t open_bits_at(sample_list samples, uint64_t address)
{
	uint8_t first = *byte_at(samples.at, address), bits = 0;
	FOR_EACH (sample, samples)
		bits |= first ^ *byte_at(sample, address);
	return widened(bits);
}

/* Whether a byte shows as changed is open if its bits are, or were at the last look. */
static char *pattern_of_effects(sample_list samples)
{
	static LIST(uint64_t) open_addresses;
	struct effects pattern = effects_parse(samples.at->result.detail);
	pattern.bytes.count = 0;
	struct map listed = {0};
	FOR_EACH (address, open_addresses) {
		map_add(&listed, format("%" PRIx64, *address));
		APPEND(pattern.bytes, (struct memory_byte){*address, .is_open = true});
	}
	FOR_EACH (sample, samples) {
		struct effects effects = effects_parse(sample->result.detail);
		if (!same(text_string(&effects.ending), text_string(&pattern.ending)))
			return NULL;
		allow_host_words(&pattern, &effects);
		FOR_EACH (byte, effects.bytes) {
			*byte_at(sample, byte->address) = byte->value;
			if (map_add(&listed, format("%" PRIx64, byte->address)))
				APPEND(pattern.bytes, *byte);
		}
	}
	map_free(&listed);
	open_addresses.count = 0;
	FOR_EACH (byte, pattern.bytes) {
		byte->value = *byte_at(samples.at, byte->address);
		byte->open_bits = open_bits_at(samples, byte->address);
		byte->is_open |= byte->open_bits != 0;
		if (byte->open_bits)
			APPEND(open_addresses, byte->address);
	}
	/* A list that was cut short is the same in every sample, and is expected as it came. */
	return strstr(text_string(&pattern.ending), "rest:") ? duplicate(samples.at->result.detail)
	                                                     : effects_spell(&pattern);
}

char *pattern_of_samples(sample_list samples)
{
	return is_effect(samples.at->result.detail) ? pattern_of_effects(samples)
	                                            : pattern_of_values(samples);
}
