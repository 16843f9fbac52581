#include "lib/script/lexer.h"

#include <ctype.h>

/* Editors show no line break there, so the rest of the comment still looks like one. */
static bool is_in_cut_comment(const struct lexer *lexer, const uint8_t *at)
{
	const uint8_t *line = at;
	while (line > lexer->start && line[-1] != '\n')
		line--;
	const uint8_t *comment = memmem(line, (size_t)(at - line), ";;", 2);
	return comment && memchr(comment, '\r', (size_t)(at - comment)) &&
	       memchr(lexer->start, '\n', (size_t)(lexer->end - lexer->start));
}

void syntax_error(const struct lexer *lexer, struct token where, const char *message)
{
	size_t column = 1;
	for (const uint8_t *at = where.text.data; at > lexer->start && at[-1] != '\n' && at[-1] != '\r';
	     at--)
		column += (at[-1] & 0xc0) != 0x80;
	fprintf(stderr, "%s:%" PRIu32 ":%zu: %s%s\n", lexer->file, where.line, column, message,
	        is_in_cut_comment(lexer, where.text.data)
	            ? "; a lone carriage return ends the comment before this"
	            : "");
	exit(EXIT_DIFFERENT);
}

static void fail(struct lexer *lexer, struct token where, const char *message)
{
	if (lexer->file)
		syntax_error(lexer, where, message);
	lexer->failed = true;
	lexer->at = lexer->end;
}

static bool looking_at(const struct lexer *lexer, const char pair[2])
{
	return lexer->end - lexer->at >= 2 && memcmp(lexer->at, pair, 2) == 0;
}

static struct token here(const struct lexer *lexer)
{
	return (struct token){.text = {lexer->at, 0}, .line = lexer->line};
}

struct lexer lexer_over(const char *file, struct bytes source)
{
	struct lexer lexer = {file, source.data, source.data, source.data + source.size, 1, false};
	if (looking_at(&lexer, "\xff\xfe") || looking_at(&lexer, "\xfe\xff"))
		fail(&lexer, here(&lexer), "this file is UTF-16; save it as UTF-8");
	if (source.size >= 4 && memcmp(source.data, "\0asm", 4) == 0)
		fail(&lexer, here(&lexer), "this file is a binary module, not a script");
	if (source.size >= 3 && memcmp(source.data, "\xef\xbb\xbf", 3) == 0)
		lexer.start = lexer.at += 3;
	return lexer;
}

static void advance(struct lexer *lexer)
{
	lexer->line += *lexer->at == '\n' || (*lexer->at == '\r' && !looking_at(lexer, "\r\n"));
	lexer->at++;
}

static void skip_block_comment(struct lexer *lexer)
{
	struct token start = here(lexer);
	size_t depth = 0;
	do {
		if (lexer->at == lexer->end) {
			fail(lexer, start, "this comment is never closed");
			return;
		}
		if (looking_at(lexer, "(;") || looking_at(lexer, ";)")) {
			depth = *lexer->at == '(' ? depth + 1 : depth - 1;
			lexer->at += 2;
		} else {
			advance(lexer);
		}
	} while (depth);
}

static bool is_space(uint8_t byte)
{
	return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

static void skip_space(struct lexer *lexer)
{
	while (lexer->at < lexer->end) {
		if (is_space(*lexer->at))
			advance(lexer);
		else if (looking_at(lexer, "(;"))
			skip_block_comment(lexer);
		else if (looking_at(lexer, ";;"))
			while (lexer->at < lexer->end && *lexer->at != '\n' && *lexer->at != '\r')
				lexer->at++;
		else
			return;
	}
}

static void skip_string(struct lexer *lexer)
{
	struct token start = here(lexer);
	for (lexer->at++; lexer->at < lexer->end && *lexer->at != '\n' && *lexer->at != '\r';
	     lexer->at++) {
		if (*lexer->at == '"') {
			lexer->at++;
			return;
		}
		lexer->at += looking_at(lexer, "\\\"") || looking_at(lexer, "\\\\");
	}
	fail(lexer, start, "this string is never closed");
}

static bool ends_atom(const struct lexer *lexer)
{
	uint8_t byte = *lexer->at;
	return is_space(byte) || byte == '(' || byte == ')' || byte == '"' || looking_at(lexer, ";;");
}

static struct token next_plain_token(struct lexer *lexer)
{
	skip_space(lexer);
	struct token token = here(lexer);
	if (lexer->at == lexer->end)
		return token;
	if (*lexer->at == '(' || *lexer->at == ')') {
		token.kind = *lexer->at++ == '(' ? TOKEN_OPEN : TOKEN_CLOSE;
	} else if (*lexer->at == '"' || looking_at(lexer, "$\"")) {
		token.kind = *lexer->at == '"' ? TOKEN_STRING : TOKEN_ATOM;
		lexer->at += *lexer->at == '$';
		skip_string(lexer);
	} else {
		token.kind = TOKEN_ATOM;
		while (lexer->at < lexer->end && !ends_atom(lexer))
			lexer->at++;
	}
	token.text.size = (size_t)(lexer->at - token.text.data);
	return token;
}

struct token lexer_next(struct lexer *lexer)
{
	struct token token = next_plain_token(lexer);
	if (token.kind != TOKEN_OPEN || lexer->at == lexer->end || *lexer->at != '@')
		return token;
	for (size_t depth = 1; depth && !lexer->failed;) {
		enum token_kind kind = next_plain_token(lexer).kind;
		if (kind == TOKEN_END)
			fail(lexer, token, "this annotation is never closed");
		depth = depth + (kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE);
	}
	token.kind = TOKEN_ANNOTATION;
	token.text.size = (size_t)(lexer->at - token.text.data);
	return token;
}

static uint32_t hex_digit(uint8_t digit)
{
	return isdigit(digit) ? digit - (uint32_t)'0' : (digit | 0x20u) - 'a' + 10;
}

static void add_utf8(struct text *out, uint32_t code)
{
	uint32_t following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
	text_add_byte(out, (uint8_t)((following ? 0xff80u >> following : 0) | code >> 6 * following));
	while (following--)
		text_add_byte(out, (uint8_t)(0x80 | (code >> 6 * following & 0x3f)));
}

/* Takes what follows a backslash, and returns the end of the escape, or NULL. */
static const uint8_t *decode_escape(const uint8_t *at, struct text *out)
{
	static const char letters[] = "tnr\"'\\", meanings[] = "\t\n\r\"'\\";
	const char *letter = memchr(letters, *at, sizeof letters - 1);
	if (letter) {
		text_add_byte(out, (uint8_t)meanings[letter - letters]);
		return at + 1;
	}
	if (isxdigit(at[0]) && isxdigit(at[1])) {
		text_add_byte(out, (uint8_t)(hex_digit(at[0]) << 4 | hex_digit(at[1])));
		return at + 2;
	}
	if (at[0] != 'u' || at[1] != '{' || !isxdigit(at[2]))
		return NULL;
	uint32_t code = 0;
	for (at += 2; code <= 0x10ffff && (isxdigit(*at) || *at == '_'); at++)
		code = *at == '_' ? code : code << 4 | hex_digit(*at);
	if (*at != '}' || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
		return NULL;
	add_utf8(out, code);
	return at + 1;
}

void decode_string(const struct lexer *lexer, struct token string, struct text *out)
{
	const uint8_t *closing_quote = string.text.data + string.text.size - 1;
	for (const uint8_t *at = string.text.data + 1; at < closing_quote;) {
		string.text.data = at;
		if (*at != '\\')
			text_add_byte(out, *at++);
		else if (!(at = decode_escape(at + 1, out)))
			syntax_error(lexer, string, "unknown escape in a string");
	}
}
