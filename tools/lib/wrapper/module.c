/* Builds a wrapper. */
#include "lib/wrapper/parts.h"

enum { PRINT = 0 }; /* the first import, in the style that has it */

struct function {
	enum wrapper_style style;
	LIST(wasm_type) params, results;
	struct text code;
};

/* Gives the index of a new parameter. */
static uint32_t take(struct function *function, wasm_type type)
{
	APPEND(function->params, type);
	return (uint32_t)function->params.count - 1;
}

/* What is on top of the stack goes to the host. */
static void give(struct function *function, wasm_type type)
{
	if (type == I64 && function->style == PRINTS_NUMBERS)
		PUT(&function->code, OP_CALL, PRINT);
	else
		APPEND(function->results, type);
}

static void put_argument(struct function *function, wasm_type type)
{
	struct text *code = &function->code;
	if (!is_reference(type)) {
		uint32_t first = take(function, I64);
		put_value_from(code, type, first, type == V128 ? take(function, I64) : first);
	} else if (takes_hosts(type) && function->style != RETURNS_NUMBERS) {
		PUT(code, OP_LOCAL_GET, take(function, EXTERNREF));
		if (nullable(type) == ANYREF)
			PUT(code, OP_ANY_CONVERT_EXTERN);
	} else {
		PUT(code, OP_REF_NULL, .type = nullable(type));
	}
	if (type & NON_NULL)
		PUT(code, OP_REF_AS_NON_NULL);
}

static void put_is_not(struct text *code, uint32_t local, wasm_type type)
{
	PUT(code, OP_LOCAL_GET, local);
	PUT(code, OP_REF_TEST, .type = type);
	PUT(code, OP_I32_EQZ);
}

static void put_kind(struct text *code, uint32_t local, enum value_type type)
{
	static const struct {
		wasm_type type;
		enum reference_kind kind;
	} heap_kinds[] = {{I31REF, REF_I31}, {STRUCTREF, REF_STRUCT}, {ARRAYREF, REF_ARRAY}};
	PUT(code, OP_I64_CONST, REF_NULL);
	PUT(code, OP_I64_CONST, kind_of_type(type));
	PUT(code, OP_LOCAL_GET, local);
	PUT(code, OP_REF_IS_NULL);
	PUT(code, OP_SELECT);
	for (size_t i = 0; type == ANYREF && i < COUNT(heap_kinds); i++) {
		PUT(code, OP_I64_CONST, heap_kinds[i].kind);
		put_is_not(code, local, heap_kinds[i].type);
		PUT(code, OP_SELECT);
	}
}

/* Of an anyref, leaves the reference if it is the host's, and else null. */
static void put_host(struct text *code, uint32_t local, enum value_type type)
{
	PUT(code, OP_LOCAL_GET, local);
	if (type == ANYREF) {
		PUT(code, OP_EXTERN_CONVERT_ANY);
		PUT(code, OP_REF_NULL, .type = EXTERNREF);
		put_is_not(code, local, EQREF);
		PUT(code, OP_SELECT_TYPED, .type = EXTERNREF);
	}
}

static void put_result(struct function *function, uint32_t local, enum value_type type)
{
	for (uint32_t word = 0; word < words_in(type); word++) {
		if (is_reference(type))
			put_kind(&function->code, local, type);
		else
			put_word_of(&function->code, local, type, word);
		give(function, I64);
	}
	if (gives_host(type, function->style)) {
		put_host(&function->code, local, type);
		give(function, EXTERNREF);
	}
}

static uint32_t wrap(struct wasm_module *wrapper, enum wrapper_style style,
                     struct wasm_signature signature, struct wasm_import target)
{
	struct function function = {.style = style};
	for (uint32_t i = 0; i < signature.params.count; i++)
		put_argument(&function, signature.params.exact[i]);
	PUT(&function.code, target.kind == KIND_FUNCTION ? OP_CALL : OP_GLOBAL_GET, target.index);
	uint32_t first_local = (uint32_t)function.params.count;
	for (uint32_t i = signature.results.count; i--;)
		PUT(&function.code, OP_LOCAL_SET, first_local + i);
	for (uint32_t i = 0; i < signature.results.count; i++)
		put_result(&function, first_local + i, signature.results.at[i]);

	uint32_t index = add_function(
	    wrapper, (struct type_list){function.params.at, first_local},
	    (struct type_list){function.results.at, (uint32_t)function.results.count}, &function.code);
	FOR_EACH (type, signature.results)
		add_local(wrapper, index, *type);
	free(function.params.at);
	free(function.results.at);
	return index;
}

struct text make_wrapper(const struct wasm_module *wasm, const char *provider,
                         const bool *is_wrapped, enum wrapper_style style)
{
	struct wasm_module *wrapper = module_with_types_of(wasm);
	if (style == PRINTS_NUMBERS)
		import_function(wrapper, "spectest", "print_i64", TYPES(I64), NO_TYPES);
	uint32_t import = wrapper->imports.count;
	FOR_EACH (target, wasm->exports)
		if (is_wrapped[target - wasm->exports.at]) {
			const struct wasm_entity *entity = wasm_entity(wasm, target->kind, target->index);
			add_import(wrapper, bytes_of(provider), target->name, target->kind, *entity);
		}
	for (uint32_t i = 0; i < wasm->exports.count; i++)
		if (is_wrapped[i])
			export_by_number(
			    wrapper, i,
			    wrap(wrapper, style, export_signature(wasm, i), wrapper->imports.at[import++]));
	return module_finish(wrapper);
}
