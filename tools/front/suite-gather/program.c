/* Tells a module, or a script that names one, from a script that can be graded as it is. */
#include "front/suite-gather/suite.h"
#include "lib/script/lexer.h"
#include "lib/script/literal.h"

#include <libgen.h>

enum { MAX_MODULE_MIB = 16, MAX_RECORDING_MIB = 640 };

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

/* A path in a script is from the script's folder. */
static char *path_named(const struct lexer *lexer, struct token string, const char *script)
{
	struct text name = {0};
	text_clear(&name);
	decode_string(lexer, string, &name);
	char *folder = duplicate(script);
	char *path =
	    *name.data == '/' ? duplicate(name.data) : format("%s/%s", dirname(folder), name.data);
	free(folder);
	free(name.data);
	return path;
}

/* For a script that begins with (module file "PATH"). */
static bool put_with_file(struct text *out, const char *path, struct bytes text)
{
	struct lexer lexer = lexer_over(NULL, text);
	if (lexer_next(&lexer).kind != TOKEN_OPEN || !bytes_are(lexer_next(&lexer).text, "module"))
		return false;
	struct token keyword = lexer_next(&lexer), string = lexer_next(&lexer);
	if (!bytes_are(keyword.text, "file") || string.kind != TOKEN_STRING)
		return false;
	text_add(out, text.data, (size_t)(keyword.text.data - text.data));
	put_binary(out, path_named(&lexer, string, path));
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

bool is_recording(struct bytes content)
{
	struct lexer lexer = lexer_over(NULL, content);
	return lexer_next(&lexer).kind == TOKEN_OPEN && bytes_are(lexer_next(&lexer).text, "recording");
}

static void put_file(struct text *out, struct bytes form, const char *path)
{
	if (bytes_are(form, "module")) {
		put_binary(out, path);
		return;
	}
	struct text data = read_file(path);
	put_string(out, text_bytes(&data));
	free(data.data);
}

struct text with_files_in_place(const char *path, struct bytes recording)
{
	struct lexer lexer = lexer_over(NULL, recording);
	struct text out = {0};
	const uint8_t *copied = recording.data;
	struct bytes form = {0};
	for (struct token token, last = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END;
	     last = token) {
		if (last.kind == TOKEN_OPEN)
			form = token.text;
		if (token.kind != TOKEN_STRING || !bytes_are(last.text, "file"))
			continue;
		char *file = path_named(&lexer, token, path);
		if (!file_exists(file))
			die_at(path, token.line, "%s is missing; record the run again", file);
		text_add(&out, copied, (size_t)(last.text.data - copied));
		put_file(&out, form, file);
		copied = token.text.data + token.text.size;
		free(file);
		if (out.size > (size_t)MAX_RECORDING_MIB << 20)
			die("%s, with the files that it names, is larger than the limit of %d MiB", path,
			    MAX_RECORDING_MIB);
	}
	text_add(&out, copied, (size_t)(recording.data + recording.size - copied));
	return out;
}
