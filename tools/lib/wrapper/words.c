/* The host's side of a wrapper: values to words, and back. */
#include "lib/base/record.h"
#include "lib/wrapper/parts.h"

struct wasm_signature export_signature(const struct wasm_module *wasm, uint32_t export)
{
	const struct wasm_export *target = &wasm->exports.at[export];
	if (target->kind == KIND_FUNCTION)
		return *wasm_signature_of(wasm, target->index);
	return (struct wasm_signature){
	    .results = {.at = &wasm->entities[target->kind].at[target->index].type, .count = 1}};
}

uint64_t word_of_reference(struct value reference)
{
	return reference.high == REF_NULL ? NULL_WORD : OBJECT_WORD + reference.low;
}

struct value reference_of_word(enum value_type type, uint64_t word)
{
	if (word == NULL_WORD)
		return (struct value){0, REF_NULL};
	return (struct value){type == EXTERNREF ? word - OBJECT_WORD : 0, kind_of_type(type)};
}

static enum fit wrap_reference(struct value reference, wasm_type type, enum wrapper_style style,
                               struct words *words)
{
	if (takes_hosts(type) && style != RETURNS_NUMBERS)
		APPEND(*words, (struct word){EXTERNREF, word_of_reference(reference)});
	if (reference.high == REF_NULL)
		return type & NON_NULL ? MISFITS : FITS;
	if (!takes_hosts(type))
		return MISFITS;
	return style == RETURNS_NUMBERS ? NEEDS_HOSTS : FITS;
}

enum fit wrap_arguments(struct wasm_types params, const char *arguments, enum wrapper_style style,
                        struct words *words)
{
	char *copy = duplicate(arguments), *rest = copy;
	enum fit fit = FITS;
	for (uint32_t i = 0; i < params.count && fit == FITS; i++) {
		const char *spelling = next_word(&rest, ' ');
		struct typed_value value;
		if (!spelling || !value_parse(spelling, &value))
			die("a step has a damaged argument: %s", arguments);
		if (params.at[i] > V128)
			fit = wrap_reference(value.bits, params.exact[i], style, words);
		else
			APPEND(*words, (struct word){I64, value.bits.low});
		if (params.at[i] == V128)
			APPEND(*words, (struct word){I64, value.bits.high});
	}
	free(copy);
	return fit;
}

void expect_results(struct wasm_types results, enum wrapper_style style, struct words *words)
{
	for (uint32_t i = 0; i < results.count; i++) {
		APPEND(*words, (struct word){I64, 0});
		if (results.at[i] == V128)
			APPEND(*words, (struct word){I64, 0});
		if (gives_host(results.at[i], style))
			APPEND(*words, (struct word){EXTERNREF, 0});
	}
}

static struct value unwrap_reference(uint64_t kind, uint64_t host)
{
	bool is_numbered = (kind == REF_EXTERN || kind == REF_HOST) && host >= FIRST_HOST_WORD;
	return (struct value){is_numbered ? host - OBJECT_WORD : 0, kind};
}

char *unwrap_results(struct wasm_types results, enum wrapper_style style, const struct word *words)
{
	struct text out = {0};
	text_clear(&out);
	for (uint32_t i = 0; i < results.count; i++) {
		struct typed_value value = {results.at[i], {words++->bits, 0}};
		if (value.type == V128)
			value.bits.high = words++->bits;
		if (value.type > V128)
			value.bits = unwrap_reference(
			    value.bits.low, gives_host(value.type, style) ? words++->bits : OBJECT_WORD);
		text_put(&out, i ? " " : "");
		value_spell(&out, value);
	}
	return out.data;
}
