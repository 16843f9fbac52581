/*
 * A wrapper is a module that imports some exports of one instance, and exports a function for each,
 * named by the export's index. That function takes and gives numbers as i64 bits, so that no engine
 * gets to parse, print or convert a float or a vector. Of a reference it gives the kind. Only the
 * host can make or name its own references, so those cross as externrefs.
 */
#pragma once

#include "lib/record/value.h"
#include "lib/wasm/wasm.h"

enum wrapper_style {
	RETURNS_NUMBERS, /* for a host that has no references of its own */
	RETURNS_ALL,
	PRINTS_NUMBERS, /* through spectest.print_i64; it returns only the externrefs */
};

/* A reference as a word. The script's (ref.extern N) is FIRST_HOST_WORD + N. */
enum { NULL_WORD, OBJECT_WORD, FIRST_HOST_WORD };

/* A wrapper's parameter or result: an I64 or an EXTERNREF. */
struct word {
	enum value_type type;
	uint64_t bits;
};
struct words {
	struct word *at;
	size_t count, capacity;
};

/* A global reads like a function without parameters. */
struct wasm_signature export_signature(const struct wasm_module *wasm, uint32_t export);

/* `is_wrapped` is by export. The imports are from the module `provider`, in that order. */
struct text make_wrapper(const struct wasm_module *wasm, const char *provider,
                         const bool *is_wrapped, enum wrapper_style style);

enum stand_in_style {
	PASSES_ALL_WORDS, /* to a function for each stand-in, which gives the words of its results */
	PASSES_EACH_WORD, /* to "argument"; "call" then takes the import and its stub, and gives a word
	                   */
};
/*
 * The other way round: a module with a function for each chosen import, exported under its index
 * and with just its type. Each passes its arguments to the module `provider` as i64 words.
 */
struct text make_stand_ins(const struct wasm_module *wasm, const char *provider,
                           const bool *is_chosen, enum stand_in_style style);

enum fit {
	FITS,
	MISFITS,     /* no host could pass these arguments */
	NEEDS_HOSTS, /* the style cannot */
};
/* The arguments are spelled as in a step. */
enum fit wrap_arguments(struct wasm_types params, const char *arguments, enum wrapper_style style,
                        struct words *words);
/* Adds a word for each that the wrapper gives, with its type. */
void expect_results(struct wasm_types results, enum wrapper_style style, struct words *words);
/* Spells the results that those words stand for. */
char *unwrap_results(struct wasm_types results, enum wrapper_style style, const struct word *words);

uint64_t word_of_reference(struct value reference);
struct value reference_of_word(enum value_type type, uint64_t word);
