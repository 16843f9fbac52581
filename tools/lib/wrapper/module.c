/* Writes a wrapper's binary. */
#include "lib/wasm/host/encode.h"
#include "lib/wasm/stand-in.h"
#include "lib/wrapper/parameter.h"

#define LITERAL(bytes)                                                                             \
	{                                                                                              \
		(const uint8_t *)(bytes), sizeof(bytes) - 1                                                \
	}
#define EMIT(out, bytes) text_add(out, bytes, sizeof(bytes) - 1)

#define PRINT "\x10\x00"
#define I32_EQZ "\x45"
#define I32_WRAP "\xa7"
#define I64_EXTEND "\xad"
#define IS_NULL "\xd1"
#define AS_NON_NULL "\xd4"
#define SELECT "\x1b"
#define SELECT_EXTERN "\x1c\x01\x6f"
#define ANY_FROM_EXTERN "\xfb\x1a"
#define EXTERN_FROM_ANY "\xfb\x1b"
#define TEST "\xfb\x14"
#define SPLAT "\xfd\x12"
#define EXTRACT_LANE "\xfd\x1d"
#define REPLACE_LANE "\xfd\x1e"

enum { FUNCTION_TYPE = 0x60, EQ_CODE = 0x6d };

static const struct {
	uint8_t code;
	struct bytes from_bits, to_bits;
} types[] = {
    [I32] = {0x7f, .from_bits = LITERAL(I32_WRAP), .to_bits = LITERAL(I64_EXTEND)},
    [I64] = {0x7e, .from_bits = LITERAL(""), .to_bits = LITERAL("")},
    [F32] = {0x7d, .from_bits = LITERAL(I32_WRAP "\xbe"), .to_bits = LITERAL("\xbc" I64_EXTEND)},
    [F64] = {0x7c, .from_bits = LITERAL("\xbf"), .to_bits = LITERAL("\xbd")},
    [V128] = {0x7b, .from_bits = LITERAL(SPLAT), .to_bits = LITERAL(EXTRACT_LANE "\x00")},
    [FUNCREF] = {.code = 0x70},
    [EXTERNREF] = {.code = EXTERN_CODE},
    [EXNREF] = {.code = 0x69},
    [ANYREF] = {.code = ANY_CODE},
};

static const struct {
	uint8_t heap_type;
	enum reference_kind kind;
} heap_kinds[] = {{0x6c, REF_I31}, {0x6b, REF_STRUCT}, {0x6a, REF_ARRAY}};

struct function {
	enum wrapper_style style;
	struct vector params, results;
	struct text code;
};

static void emit(struct text *code, uint8_t opcode, uint32_t operand)
{
	text_add_byte(code, opcode);
	encode_unsigned(code, operand);
}

static void emit_bytes(struct text *code, struct bytes bytes)
{
	text_add(code, bytes.data, bytes.size);
}

static void take(struct function *function, enum value_type type)
{
	emit(&function->code, OP_LOCAL_GET, function->params.count);
	text_add_byte(vector_item(&function->params), types[type].code);
}

/* What is on top of the stack goes to the host. */
static void give(struct function *function, enum value_type type)
{
	if (type == I64 && function->style == PRINTS_NUMBERS)
		EMIT(&function->code, PRINT);
	else
		text_add_byte(vector_item(&function->results), types[type].code);
}

static void emit_argument(struct function *function, enum value_type type,
                          struct parameter parameter)
{
	struct text *code = &function->code;
	if (type <= V128) {
		take(function, I64);
		emit_bytes(code, types[type].from_bits);
	} else if (parameter.takes_hosts && function->style != RETURNS_NUMBERS) {
		take(function, EXTERNREF);
		if (type == ANYREF)
			EMIT(code, ANY_FROM_EXTERN);
	} else {
		text_add_byte(code, OP_REF_NULL);
		emit_bytes(code, parameter.heap_type);
	}
	if (type == V128) {
		take(function, I64);
		EMIT(code, REPLACE_LANE "\x01");
	}
	if (!parameter.is_nullable)
		EMIT(code, AS_NON_NULL);
}

static void emit_is_not(struct text *code, uint32_t local, uint8_t heap_type)
{
	emit(code, OP_LOCAL_GET, local);
	EMIT(code, TEST);
	text_add_byte(code, heap_type);
	EMIT(code, I32_EQZ);
}

static void emit_kind(struct text *code, uint32_t local, enum value_type type)
{
	emit(code, OP_I64_CONST, REF_NULL);
	emit(code, OP_I64_CONST, kind_of_type(type));
	emit(code, OP_LOCAL_GET, local);
	EMIT(code, IS_NULL SELECT);
	for (size_t i = 0; type == ANYREF && i < COUNT(heap_kinds); i++) {
		emit(code, OP_I64_CONST, heap_kinds[i].kind);
		emit_is_not(code, local, heap_kinds[i].heap_type);
		EMIT(code, SELECT);
	}
}

/* Of an anyref, leaves the reference if it is the host's, and else null. */
static void emit_host(struct text *code, uint32_t local, enum value_type type)
{
	emit(code, OP_LOCAL_GET, local);
	if (type == ANYREF) {
		EMIT(code, EXTERN_FROM_ANY);
		emit(code, OP_REF_NULL, EXTERN_CODE);
		emit_is_not(code, local, EQ_CODE);
		EMIT(code, SELECT_EXTERN);
	}
}

static void emit_result(struct function *function, uint32_t local, enum value_type type)
{
	struct text *code = &function->code;
	if (type <= V128) {
		emit(code, OP_LOCAL_GET, local);
		emit_bytes(code, types[type].to_bits);
	} else {
		emit_kind(code, local, type);
	}
	give(function, I64);
	if (type == V128) {
		emit(code, OP_LOCAL_GET, local);
		EMIT(code, EXTRACT_LANE "\x01");
		give(function, I64);
	}
	if (gives_host(type, function->style)) {
		emit_host(code, local, type);
		give(function, EXTERNREF);
	}
}

struct wrapper {
	enum wrapper_style style;
	struct vector types, imports, functions, exports, bodies;
	uint32_t type_count; /* a group of recursive types is one item of the vector */
	uint32_t imported[KINDS];
};

static uint32_t add_type(struct wrapper *wrapper, struct vector *params, struct vector *results)
{
	text_add_byte(vector_item(&wrapper->types), FUNCTION_TYPE);
	encode_vector(&wrapper->types.items, params);
	encode_vector(&wrapper->types.items, results);
	return wrapper->type_count++;
}

static void add_function(struct wrapper *wrapper, struct wasm_signature signature,
                         enum wasm_kind kind)
{
	struct function function = {.style = wrapper->style};
	struct cursor in = parameters_of(signature.params);
	for (uint32_t i = 0; i < signature.params.count; i++)
		emit_argument(&function, signature.params.at[i], next_parameter(&in));
	emit(&function.code, kind == KIND_FUNCTION ? OP_CALL : OP_GLOBAL_GET,
	     wrapper->imported[kind]++);

	struct vector locals = {0};
	uint32_t first_local = function.params.count;
	for (uint32_t i = signature.results.count; i--;)
		emit(&function.code, OP_LOCAL_SET, first_local + i);
	for (uint32_t i = 0; i < signature.results.count; i++) {
		emit(vector_item(&locals), 1, types[signature.results.at[i]].code);
		emit_result(&function, first_local + i, signature.results.at[i]);
	}

	struct text body = {0};
	encode_vector(&body, &locals);
	emit_bytes(&body, text_bytes(&function.code));
	text_add_byte(&body, OP_END);
	encode_sized(vector_item(&wrapper->bodies), text_bytes(&body));
	encode_unsigned(vector_item(&wrapper->functions),
	                add_type(wrapper, &function.params, &function.results));
	free(function.code.data);
	free(body.data);
}

/* The instance's types keep their indices, so that typed references match. */
static void copy_types(struct wrapper *wrapper, const struct wasm_module *wasm)
{
	struct cursor in = cursor_over(wasm->sections[SECTION_TYPE]);
	wrapper->types.count = cursor_count(&in);
	text_add(&wrapper->types.items, in.at, (size_t)(in.end - in.at));
	wrapper->type_count = wasm->signatures.count;
}

static uint32_t import_function(struct wrapper *wrapper, const char *module, const char *name,
                                struct bytes params, struct bytes results)
{
	struct vector vectors[2] = {{(uint32_t)params.size, {0}}, {(uint32_t)results.size, {0}}};
	emit_bytes(&vectors[0].items, params);
	emit_bytes(&vectors[1].items, results);
	struct text type = {0};
	encode_unsigned(&type, add_type(wrapper, &vectors[0], &vectors[1]));
	encode_import(&wrapper->imports,
	              (struct wasm_import){bytes_of(module), bytes_of(name), KIND_FUNCTION, 0},
	              text_bytes(&type));
	free(type.data);
	return wrapper->imported[KIND_FUNCTION]++;
}

static struct text finish(struct wrapper *wrapper)
{
	struct text binary = {0};
	encode_header(&binary);
	encode_section(&binary, SECTION_TYPE, &wrapper->types);
	encode_section(&binary, SECTION_IMPORT, &wrapper->imports);
	encode_section(&binary, SECTION_FUNCTION, &wrapper->functions);
	encode_section(&binary, SECTION_EXPORT, &wrapper->exports);
	encode_section(&binary, SECTION_CODE, &wrapper->bodies);
	return binary;
}

static struct bytes words_for(struct wasm_types of)
{
	struct text codes = {0};
	FOR_EACH (type, of)
		text_put(&codes, *type == V128 ? "\x7e\x7e" : "\x7e");
	return text_bytes(&codes);
}

struct text make_stand_ins(const struct wasm_module *wasm, const char *provider,
                           const bool *is_chosen, enum stand_in_style style)
{
	struct wrapper wrapper = {0};
	copy_types(&wrapper, wasm);
	bool each = style == PASSES_EACH_WORD;
	if (each) {
		import_function(&wrapper, provider, "argument", bytes_of("\x7e"), bytes_of(""));
		import_function(&wrapper, provider, "call", bytes_of("\x7e\x7e"), bytes_of("\x7e"));
	}
	for (uint32_t i = 0; i < wasm->imports.count && !each; i++)
		if (is_chosen[i]) {
			const struct wasm_signature *signature =
			    wasm_signature_of(wasm, wasm->imports.at[i].index);
			import_function(&wrapper, provider, format("%" PRIu32, i), words_for(signature->params),
			                words_for(signature->results));
		}
	for (uint32_t i = 0, n = 0; i < wasm->imports.count; i++) {
		if (!is_chosen[i])
			continue;
		const struct wasm_signature *signature = wasm_signature_of(wasm, wasm->imports.at[i].index);
		uint32_t words = (uint32_t)words_for(signature->results).size,
		         first = signature->params.count;
		struct text code = {0};
		emit(&code, 1, words + 1);
		text_add_byte(&code, 0x7e);
		for (uint32_t p = 0; p < first; p++) {
			enum value_type type = signature->params.at[p];
			emit(&code, OP_LOCAL_GET, p);
			emit_bytes(&code,
			           type > V128 ? bytes_of(IS_NULL I32_EQZ I64_EXTEND) : types[type].to_bits);
			if (each)
				emit(&code, OP_CALL, 0);
			if (type == V128) {
				emit(&code, OP_LOCAL_GET, p);
				EMIT(&code, EXTRACT_LANE "\x01");
				if (each)
					emit(&code, OP_CALL, 0);
			}
		}
		if (each) {
			text_add_byte(&code, OP_I64_CONST);
			encode_signed(&code, i);
			emit(&code, OP_I64_CONST, stub_of(wasm, i));
		}
		emit(&code, OP_CALL, each ? 1 : n);
		for (uint32_t w = each ? 1 : words; w--;)
			emit(&code, OP_LOCAL_SET, first + w);
		struct cursor in = parameters_of(signature->results);
		for (uint32_t r = 0, w = 0; r < signature->results.count; r++) {
			enum value_type type = signature->results.at[r];
			struct parameter result = next_parameter(&in);
			if (type <= V128) {
				emit(&code, OP_LOCAL_GET, first + (each ? 0 : w));
				emit_bytes(&code, types[type].from_bits);
			} else {
				text_add_byte(&code, OP_REF_NULL);
				emit_bytes(&code, result.heap_type);
			}
			if (type == V128) {
				emit(&code, OP_LOCAL_GET, first + (each ? 0 : ++w));
				EMIT(&code, REPLACE_LANE "\x01");
			}
			if (!result.is_nullable)
				EMIT(&code, AS_NON_NULL);
			w++;
		}
		text_add_byte(&code, OP_END);
		encode_sized(vector_item(&wrapper.bodies), text_bytes(&code));
		encode_unsigned(vector_item(&wrapper.functions),
		                wasm_entity(wasm, KIND_FUNCTION, wasm->imports.at[i].index)->signature);
		encode_export(&wrapper.exports,
		              (struct wasm_export){bytes_of(format("%" PRIu32, i)), KIND_FUNCTION,
		                                   wrapper.imported[KIND_FUNCTION] + n++});
		free(code.data);
	}
	return finish(&wrapper);
}

struct text make_wrapper(const struct wasm_module *wasm, const char *provider,
                         const bool *is_wrapped, enum wrapper_style style)
{
	struct wrapper wrapper = {.style = style};
	copy_types(&wrapper, wasm);
	if (style == PRINTS_NUMBERS)
		import_function(&wrapper, "spectest", "print_i64", bytes_of("\x7e"), bytes_of(""));
	for (uint32_t i = 0; i < wasm->exports.count; i++) {
		struct wasm_export target = wasm->exports.at[i];
		if (!is_wrapped[i])
			continue;
		encode_import(&wrapper.imports,
		              (struct wasm_import){bytes_of(provider), target.name, target.kind, 0},
		              wasm_entity(wasm, target.kind, target.index)->encoded_type);
		add_function(&wrapper, export_signature(wasm, i), target.kind);
	}
	for (uint32_t i = 0, next = wrapper.imported[KIND_FUNCTION]; i < wasm->exports.count; i++) {
		char *name = format("%" PRIu32, i);
		if (is_wrapped[i])
			encode_export(&wrapper.exports,
			              (struct wasm_export){bytes_of(name), KIND_FUNCTION, next++});
		free(name);
	}
	return finish(&wrapper);
}
