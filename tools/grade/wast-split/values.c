/* Arguments and expected results. */
#include "grade/wast-split/literal.h"
#include "grade/wast-split/parser.h"
#include "lib/base/record.h"
#include "lib/record/value.h"

static const struct shape {
	const char *name;
	enum value_type type;
	uint32_t width;
} scalars[] =
    {
        {"i32.const", I32, 32},
        {"i64.const", I64, 64},
        {"f32.const", F32, 32},
        {"f64.const", F64, 64},
},
  vectors[] = {
      {"i8x16", I32, 8},  {"i16x8", I32, 16}, {"i32x4", I32, 32},
      {"i64x2", I64, 64}, {"f32x4", F32, 32}, {"f64x2", F64, 64},
};

static const struct shape *take_shape(struct parser *parser, const struct shape *shapes,
                                      size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (take_atom(parser, shapes[i].name))
			return &shapes[i];
	return NULL;
}

/* Returns the class of NaN that stands there, or else NULL and the number. */
static const char *take_number(struct parser *parser, const struct shape *shape, bool is_result,
                               uint64_t *bits)
{
	static const char *const classes[] = {"nan:canonical", "nan:arithmetic", "nan:any"};
	bool is_float = shape->type >= F32;
	for (size_t i = 0; is_float && is_result && i < COUNT(classes); i++)
		if (take_atom(parser, classes[i]))
			return classes[i];
	struct token literal = expect(parser, TOKEN_ATOM, "expected a number");
	if (!(is_float ? parse_float : parse_integer)(literal.text, shape->width, bits))
		syntax_error(&parser->lexer, literal,
		             format("'%.40s' is malformed or out of range for %s", escape(literal.text),
		                    shape->name));
	return NULL;
}

static void take_scalar(struct parser *parser, const struct shape *shape, struct text *out,
                        bool is_result)
{
	struct typed_value value = {.type = shape->type};
	const char *class = take_number(parser, shape, is_result, &value.bits.low);
	if (class)
		text_printf(out, "%s:%s", type_name(shape->type), class);
	else
		value_spell(out, value);
}

/* A vector is spelled by its bits, unless a lane is a class of NaN: then lane by lane. */
static void take_vector(struct parser *parser, struct text *out, bool is_result)
{
	const struct shape *shape = take_shape(parser, vectors, COUNT(vectors));
	if (!shape)
		syntax_error(&parser->lexer, parser->token, "expected a vector shape, such as i32x4");
	struct typed_value value = {.type = V128};
	struct text lanes = {0};
	bool has_class = false;
	for (uint32_t shift = 0; shift < 128; shift += shape->width) {
		uint64_t bits = 0;
		const char *class = take_number(parser, shape, is_result, &bits);
		*(shift < 64 ? &value.bits.low : &value.bits.high) |= bits << shift % 64;
		has_class |= class != NULL;
		text_put(&lanes, shift ? "," : "");
		if (class)
			text_put(&lanes, class);
		else if (shape->type >= F32)
			text_printf(&lanes, "0x%0*" PRIx64, (int)shape->width / 4, bits);
	}
	if (has_class)
		text_printf(out, "%s:%s", shape->name, lanes.data);
	else
		value_spell(out, value);
	free(lanes.data);
}

/* The patterns that have no operand, and the references that each stands for. */
static const struct {
	const char *name, *spelling;
} patterns[] = {
    {"ref", "ref:any|ref:extern|ref:exn|ref:null"}, /* to the reference interpreter, no function */
    {"ref.extern", "ref:extern"},
    {"ref.func", "ref:func"},
    {"ref.exn", "ref:exn"},
    {"ref.any", "ref:any"},
    {"ref.eq", "ref:eq"},
    {"ref.i31", "ref:i31"},
    {"ref.i31_shared", "ref:i31"},
    {"ref.struct", "ref:struct"},
    {"ref.array", "ref:array"},
};

static const char *pattern_named(const char *name)
{
	for (size_t i = 0; i < COUNT(patterns); i++)
		if (same(patterns[i].name, name))
			return patterns[i].spelling;
	return NULL;
}

static void take_reference(struct parser *parser, struct token open, struct text *out,
                           bool is_result)
{
	char *name = escape(expect(parser, TOKEN_ATOM, "expected a value").text);
	/* No engine tells a function's index, so wasmtime takes any function for (ref.func 3). */
	if (is_result && same(name, "ref.func") && parser->token.kind == TOKEN_ATOM)
		take(parser);
	bool is_bare = parser->token.kind == TOKEN_CLOSE;
	if (same(name, "ref.null")) {
		text_put(out, "ref:null");
		skip_rest(parser, open);
	} else if (!is_bare && (same(name, "ref.extern") || same(name, "ref.host"))) {
		uint64_t number;
		take_number(parser, &scalars[I32], false, &number);
		text_printf(out, "ref:%s:%" PRIu64, after(name, "ref."), number);
	} else if (is_bare && is_result && pattern_named(name)) {
		text_put(out, pattern_named(name));
	} else {
		parser->unknown_form = duplicate(name);
		skip_rest(parser, open);
	}
	free(name);
}

static void take_value(struct parser *parser, struct text *out, bool is_result)
{
	struct token open = expect(parser, TOKEN_OPEN, "expected a value, such as (i32.const 1)");
	const struct shape *scalar = take_shape(parser, scalars, COUNT(scalars));
	if (scalar)
		take_scalar(parser, scalar, out, is_result);
	else if (take_atom(parser, "v128.const"))
		take_vector(parser, out, is_result);
	else
		take_reference(parser, open, out, is_result);
	expect_close(parser);
}

/* Alternatives may nest, which comes to the same as one flat list of them. */
static void take_result(struct parser *parser, struct text *out)
{
	size_t depth = 0, start = out->size;
	do {
		for (; at_list(parser, "either"); depth++) {
			take(parser);
			take(parser);
		}
		text_put(out, out->size > start ? "|" : "");
		take_value(parser, out, true);
		for (; depth && parser->token.kind == TOKEN_CLOSE; depth--)
			take(parser);
	} while (depth);
}

void take_values(struct parser *parser, struct text *out, bool are_results)
{
	while (parser->token.kind != TOKEN_CLOSE && parser->token.kind != TOKEN_END) {
		text_put(out, out->size ? " " : "");
		if (are_results && parser->token.kind == TOKEN_STRING)
			take_string(parser, out); /* an effect */
		else if (are_results)
			take_result(parser, out);
		else
			take_value(parser, out, false);
	}
}
