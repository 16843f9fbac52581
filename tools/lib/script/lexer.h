/* The tokens of the WebAssembly text format. */
#pragma once

#include "lib/base/base.h"

enum { MAX_NESTING = 10000 };

enum token_kind { TOKEN_END, TOKEN_OPEN, TOKEN_CLOSE, TOKEN_ATOM, TOKEN_STRING, TOKEN_ANNOTATION };

struct token {
	enum token_kind kind;
	struct bytes text;
	uint32_t line;
};

static inline bool is_identifier(struct token token)
{
	return token.kind == TOKEN_ATOM && token.text.data[0] == '$';
}

struct lexer {
	const char *file; /* NULL makes an error set `failed` and end the input, in place of dying */
	const uint8_t *start, *at, *end;
	uint32_t line;
	bool failed;
};

struct lexer lexer_over(const char *file, struct bytes source);
/* Passes over white space and comments. An annotation is one token. */
struct token lexer_next(struct lexer *lexer);
_Noreturn void syntax_error(const struct lexer *lexer, struct token where, const char *message);
/* Appends the bytes that a string token stands for. */
void decode_string(const struct lexer *lexer, struct token string, struct text *out);
