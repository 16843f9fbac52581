/* Tells a module, or a script that names one, from a script that can be graded as it is. */
#include "front/suite-gather/suite.h"
#include "lib/script/lexer.h"
#include "lib/script/literal.h"

#include <libgen.h>

enum { MAX_MODULE_MIB = 16 };

static bool has_suffix(const char *path, const char *suffix)
{
	const char *dot = strrchr(path, '.');
	return dot && strcasecmp(dot, suffix) == 0;
}

static void put_binary(struct text *out, const char *path)
{
	struct text module = read_file(path);
	if (module.size > (size_t)MAX_MODULE_MIB << 20)
		die("%s is larger than the limit of %d MiB for a module with no script", path,
		    MAX_MODULE_MIB);
	if (module.size < 8 || memcmp(module.data, "\0asm\1\0\0", 8) != 0)
		die("%s is not a WebAssembly module in the binary format%s", path,
		    module.size >= 4 && !memcmp(module.data, "\0asm", 4) ? "; a component cannot be graded"
		                                                         : "");
	text_put(out, "binary ");
	put_string(out, text_bytes(&module));
	free(module.data);
}

/* One module, with or without (module ...) round its fields. Text that does not lex is left to
 * wast-split. */
static bool is_lone_module(struct bytes text)
{
	struct lexer lexer = lexer_over(NULL, text);
	size_t depth = 0, modules = 0;
	bool is_keyword = false;
	for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
		if (is_keyword && ((token.text.size > 6 && !memcmp(token.text.data, "assert", 6)) ||
		                   bytes_are(token.text, "invoke") || bytes_are(token.text, "get")))
			return false;
		modules += is_keyword && bytes_are(token.text, "module");
		is_keyword = token.kind == TOKEN_OPEN && !depth;
		depth = depth + (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
	}
	return modules <= 1;
}

/* For a script that begins with (module file "PATH"). The path is from the script's folder. */
static bool put_with_file(struct text *out, const char *path, struct bytes text)
{
	struct lexer lexer = lexer_over(NULL, text);
	if (lexer_next(&lexer).kind != TOKEN_OPEN || !bytes_are(lexer_next(&lexer).text, "module"))
		return false;
	struct token keyword = lexer_next(&lexer), string = lexer_next(&lexer);
	if (!bytes_are(keyword.text, "file") || string.kind != TOKEN_STRING)
		return false;
	struct text name = {0};
	text_clear(&name);
	decode_string(&lexer, string, &name);
	text_add(out, text.data, (size_t)(keyword.text.data - text.data));
	put_binary(out, *name.data == '/' ? name.data
	                                  : format("%s/%s", dirname(duplicate(path)), name.data));
	const uint8_t *rest = string.text.data + string.text.size;
	text_add(out, rest, (size_t)(text.data + text.size - rest));
	return true;
}

struct text source_of_program(const char *path, struct bytes content)
{
	struct text source = {0};
	if (has_suffix(path, ".wasm")) {
		text_put(&source, "(module ");
		put_binary(&source, path);
		text_put(&source, ")\n");
	} else if (!put_with_file(&source, path, content) && has_suffix(path, ".wat") &&
	           is_lone_module(content)) {
		text_add(&source, content.data, content.size);
	}
	return source;
}
