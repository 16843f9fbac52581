/* Lifts a module out of a script, as text for the assembler or as a binary. */
#include "grade/wast-split/parser.h"
#include "lib/record/directive.h"

static bool starts_with(struct bytes text, const char *prefix)
{
	size_t size = strlen(prefix);
	return text.size >= size && memcmp(text.data, prefix, size) == 0;
}

/* The spec lets a tool ignore any annotation. These two kinds reach the compiler. */
static bool is_kept(struct token token)
{
	return token.kind != TOKEN_ANNOTATION || starts_with(token.text, "(@custom ") ||
	       starts_with(token.text, "(@metadata.");
}

static void note_import(struct text *imported, struct bytes string)
{
	/* The list is divided at spaces, so a name that has one, or an escape, reads as any name. */
	bool is_plain =
	    !memchr(string.data, ' ', string.size) && !memchr(string.data, '\\', string.size);
	text_put(imported, imported->size ? " " : "");
	escape_into(imported, is_plain ? string : bytes_of(ANY_MODULE));
}

/* wasm-tools refuses the characters that turn text round, unless they are escaped. */
static void copy_token(struct text *content, struct bytes token)
{
	for (const uint8_t *at = token.data, *end = at + token.size; at < end; at++)
		if (end - at > 2 && at[0] == 0xe2 && (at[1] == 0x80 || at[1] == 0x81)) {
			text_printf(content, "\\%02x\\%02x\\%02x", at[0], at[1], at[2]);
			at += 2;
		} else {
			text_add_byte(content, *at);
		}
}

/*
 * Copies tokens alone, since assemblers disagree about comments and line ends. Text that does not
 * lex is copied whole, for the assembler to refuse.
 */
static void copy_tokens(struct bytes source, struct text *content, struct text *imported)
{
	struct lexer lexer = lexer_over(NULL, source);
	size_t start = content->size;
	struct token previous = {.text = {source.data, 0}, .line = 1};
	for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END && !lexer.failed;) {
		if (!is_kept(token))
			continue;
		bool apart = token.text.data != previous.text.data + previous.text.size;
		if (apart && previous.kind != TOKEN_OPEN && token.kind != TOKEN_CLOSE)
			text_put(content, token.line > previous.line ? "\n" : " ");
		copy_token(content, token.text);
		if (token.kind == TOKEN_STRING && bytes_are(previous.text, "import"))
			note_import(imported, token.text);
		previous = token;
	}
	if (lexer.failed) {
		content->size = start;
		text_add(content, source.data, source.size);
	}
}

static void take_strings(struct parser *parser, struct text *out)
{
	while (parser->token.kind == TOKEN_STRING)
		decode_string(&parser->lexer, take(parser), out);
}

static void name_by_tokens(struct module *module, struct bytes content)
{
	struct fingerprint tokens;
	fingerprint_start(&tokens);
	struct lexer lexer = lexer_over(NULL, content);
	for (struct token token; !module->is_binary && (token = lexer_next(&lexer)).kind != TOKEN_END;)
		fingerprint_add(&tokens, token);
	if (module->is_binary || lexer.failed)
		fingerprint_add(&tokens, (struct token){.kind = TOKEN_STRING, .text = content});
	fingerprint_end(&tokens);
	snprintf(module->key, sizeof module->key, "%.8s", digest_end(&tokens.key).hex);
	snprintf(module->nameless_key, sizeof module->nameless_key, "%.8s",
	         digest_end(&tokens.nameless_key).hex);
}

struct module take_module_body(struct parser *parser, struct token open, struct text *content)
{
	struct module module = {0};
	struct text imported = {0};
	text_clear(&imported);
	if (take_atom(parser, "binary")) {
		module.is_binary = true;
		take_strings(parser, content);
	} else if (take_atom(parser, "quote")) {
		struct text quoted = {0};
		take_strings(parser, &quoted);
		copy_tokens(text_bytes(&quoted), content, &imported);
		text_put(content, content->size ? "" : "(module)\n");
		free(quoted.data);
	} else {
		const uint8_t *start = parser->taken_end;
		skip_rest(parser, open);
		text_put(content, "(module");
		copy_tokens((struct bytes){start, (size_t)(parser->token.text.data - start)}, content,
		            &imported);
		text_put(content, ")\n");
	}
	name_by_tokens(&module, text_bytes(content));
	if (!module.is_binary)
		replace_old_names(content);
	snprintf(module.file, sizeof module.file, MODULE_NAME ".%s", digest_of(text_bytes(content)).hex,
	         module.is_binary ? "wasm" : "wat");
	module.imported = imported.data;
	return module;
}
