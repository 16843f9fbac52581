/* Builds the module that turns the values of stand-ins into words, and back. */
#include "lib/wasm/stand-in.h"
#include "lib/wrapper/parts.h"

enum { ARGUMENT, CALL }; /* the imports of PASSES_EACH_WORD */

static uint32_t count_words(struct wasm_types types)
{
	uint32_t count = 0;
	FOR_EACH (type, types)
		count += words_in(*type);
	return count;
}

static struct type_list words_for(struct wasm_module *module, struct wasm_types types)
{
	uint32_t count = count_words(types);
	wasm_type *words = wasm_allocate(module, count, sizeof *words);
	for (uint32_t i = 0; i < count; i++)
		words[i] = I64;
	return (struct type_list){words, count};
}

static void put_arguments(struct text *code, struct wasm_types params, enum stand_in_style style)
{
	for (uint32_t i = 0; i < params.count; i++)
		for (uint32_t word = 0; word < words_in(params.at[i]); word++) {
			put_word_of(code, i, params.at[i], word);
			if (is_reference(params.at[i])) {
				PUT(code, OP_REF_IS_NULL);
				PUT(code, OP_I32_EQZ);
				PUT(code, OP_I64_EXTEND_I32_U);
			}
			if (style == PASSES_EACH_WORD)
				PUT(code, OP_CALL, ARGUMENT);
		}
}

/* The words are in locals that are `stride` apart. With 0, one word stands for all. */
static void put_results(struct text *code, struct wasm_types results, uint32_t local,
                        uint32_t stride)
{
	for (uint32_t i = 0; i < results.count; i++) {
		wasm_type type = results.exact[i];
		if (type & NON_NULL)
			PUT(code, OP_UNREACHABLE);
		else if (is_reference(type))
			PUT(code, OP_REF_NULL, .type = type);
		else
			put_value_from(code, type, local, local + stride);
		local += stride * words_in(type);
	}
}

static void add_stand_in(struct wasm_module *module, const struct wasm_module *wasm,
                         uint32_t import, enum stand_in_style style)
{
	uint32_t type = wasm_entity(wasm, KIND_FUNCTION, wasm->imports.at[import].index)->signature;
	const struct wasm_signature *signature = &wasm->signatures.at[type];
	uint32_t function = add_entity(module, KIND_FUNCTION, (struct wasm_entity){.signature = type});
	bool passes_all = style == PASSES_ALL_WORDS;
	struct text code = {0};
	put_arguments(&code, signature->params, style);
	if (!passes_all) {
		PUT(&code, OP_I64_CONST, import);
		PUT(&code, OP_I64_CONST, stub_of(wasm, import));
	}
	PUT(&code, OP_CALL, passes_all ? module->exports.count : CALL);
	for (uint32_t word = passes_all ? count_words(signature->results) : 1; word--;) {
		add_local(module, function, I64);
		PUT(&code, OP_LOCAL_SET, signature->params.count + word);
	}
	put_results(&code, signature->results, signature->params.count, passes_all);
	module->entities[KIND_FUNCTION].at[function].code = module_keep_code(module, &code);
	export_by_number(module, import, function);
}

struct text make_stand_ins(const struct wasm_module *wasm, const char *provider,
                           const bool *is_chosen, enum stand_in_style style)
{
	struct wasm_module *module = module_with_types_of(wasm);
	if (style == PASSES_EACH_WORD) {
		import_function(module, provider, "argument", TYPES(I64), NO_TYPES);
		import_function(module, provider, "call", TYPES(I64, I64), TYPES(I64));
	}
	for (uint32_t i = 0; i < wasm->imports.count; i++)
		if (is_chosen[i] && style == PASSES_ALL_WORDS) {
			const struct wasm_signature *signature =
			    wasm_signature_of(wasm, wasm->imports.at[i].index);
			char *name = format("%" PRIu32, i);
			import_function(module, provider, name, words_for(module, signature->params),
			                words_for(module, signature->results));
			free(name);
		}
	for (uint32_t i = 0; i < wasm->imports.count; i++)
		if (is_chosen[i])
			add_stand_in(module, wasm, i, style);
	return module_finish(module);
}
