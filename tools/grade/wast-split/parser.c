#include "grade/wast-split/parser.h"

#include "lib/base/record.h"

void fingerprint_start(struct fingerprint *fingerprint)
{
	sha256_init(&fingerprint->key);
	fingerprint->has_identifier = false;
}

void fingerprint_add(struct fingerprint *fingerprint, struct token token)
{
	if (is_identifier(token)) {
		fingerprint_end(fingerprint);
		fingerprint->has_identifier = true;
	} else if (fingerprint->has_identifier) {
		digest_part(&fingerprint->nameless_key, token.text);
	}
	digest_part(&fingerprint->key, token.text);
}

void fingerprint_end(struct fingerprint *fingerprint)
{
	if (!fingerprint->has_identifier)
		fingerprint->nameless_key = fingerprint->key;
}

static struct token next_significant(struct lexer *lexer)
{
	struct token token;
	do
		token = lexer_next(lexer);
	while (token.kind == TOKEN_ANNOTATION);
	return token;
}

void parser_start(struct parser *parser, const char *file, struct bytes source)
{
	*parser = (struct parser){.lexer = lexer_over(file, source)};
	parser->taken_end = parser->lexer.at;
	parser->token = next_significant(&parser->lexer);
	fingerprint_start(&parser->content);
}

struct token take(struct parser *parser)
{
	struct token taken = parser->token;
	if (!parser->skips_content)
		fingerprint_add(&parser->content, taken);
	parser->taken_end = taken.text.data + taken.text.size;
	parser->token = next_significant(&parser->lexer);
	return taken;
}

struct token expect(struct parser *parser, enum token_kind kind, const char *complaint)
{
	if (parser->token.kind != kind)
		syntax_error(&parser->lexer, parser->token, complaint);
	return take(parser);
}

void expect_close(struct parser *parser)
{
	expect(parser, TOKEN_CLOSE, "expected ')'");
}

bool take_atom(struct parser *parser, const char *atom)
{
	return bytes_are(parser->token.text, atom) && take(parser).kind == TOKEN_ATOM;
}

bool at_list(const struct parser *parser, const char *keyword)
{
	struct lexer ahead = parser->lexer;
	return parser->token.kind == TOKEN_OPEN && bytes_are(next_significant(&ahead).text, keyword);
}

void skip_rest(struct parser *parser, struct token open)
{
	for (size_t depth = 0; depth || parser->token.kind != TOKEN_CLOSE;) {
		struct token token = take(parser);
		if (token.kind == TOKEN_END && (depth || open.kind == TOKEN_OPEN))
			syntax_error(&parser->lexer, open, "this parenthesis is never closed");
		if (token.kind == TOKEN_END)
			return;
		depth = depth + (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
		if (depth > MAX_NESTING)
			syntax_error(&parser->lexer, token, format("nested more than %d deep", MAX_NESTING));
	}
}

static void add_decoded(const struct lexer *lexer, struct token string, struct text *field)
{
	struct text raw = {0};
	decode_string(lexer, string, &raw);
	escape_into(field, text_bytes(&raw));
	free(raw.data);
}

void take_string(struct parser *parser, struct text *field)
{
	add_decoded(&parser->lexer, expect(parser, TOKEN_STRING, "expected a string"), field);
}

char *take_identifier(struct parser *parser)
{
	if (!is_identifier(parser->token))
		return NULL;
	struct token name = take(parser);
	name.text = (struct bytes){name.text.data + 1, name.text.size - 1};
	if (!name.text.size || name.text.data[0] != '"')
		return escape(name.text);
	struct text field = {0};
	text_clear(&field);
	add_decoded(&parser->lexer, name, &field);
	return field.data;
}
