/* The names that the text format had before 2019, which today's assemblers refuse. */
#include "grade/wast-split/parser.h"

#include <ctype.h>

static const struct {
	const char *old, *now;
} renamed[] = {
    {"get_local", "local.get"},
    {"set_local", "local.set"},
    {"tee_local", "local.tee"},
    {"get_global", "global.get"},
    {"set_global", "global.set"},
    {"current_memory", "memory.size"},
    {"grow_memory", "memory.grow"},
    {"anyfunc", "funcref"},
    {"atomic.wake", "memory.atomic.notify"},
    {"atomic.notify", "memory.atomic.notify"},
    {"i32.atomic.wait", "memory.atomic.wait32"},
    {"i64.atomic.wait", "memory.atomic.wait64"},
};

static const char *find(struct bytes atom, const char *part)
{
	return memmem(atom.data, atom.size, part, strlen(part));
}

/* i32.wrap/i64 is i32.wrap_i64, and i32.trunc_s:sat/f32 is i32.trunc_sat_f32_s. */
static void put_conversion(struct text *out, struct bytes atom)
{
	const char *start = (const char *)atom.data, *slash = find(atom, "/"), *end = slash;
	bool saturates = find(atom, ":sat/");
	end -= saturates ? strlen(":sat") : 0;
	int sign_size = end - start > 2 && end[-2] == '_' ? 2 : 0;
	end -= sign_size;
	text_printf(out, "%.*s%s_%.*s%.*s", (int)(end - start), start, saturates ? "_sat" : "",
	            (int)(start + atom.size - slash - 1), slash + 1, sign_size, end);
}

/* i32.atomic.rmw8_u.add is i32.atomic.rmw8.add_u. */
static void put_narrow_atomic(struct text *out, struct bytes atom)
{
	const char *start = (const char *)atom.data, *sign = find(atom, "_u.");
	text_printf(out, "%.*s%.*s_u", (int)(sign - start), start, (int)(start + atom.size - sign - 2),
	            sign + 2);
}

static bool put_todays_name(struct text *out, struct token token)
{
	if (token.kind != TOKEN_ATOM || is_identifier(token))
		return false;
	for (size_t i = 0; i < COUNT(renamed); i++)
		if (bytes_are(token.text, renamed[i].old)) {
			text_put(out, renamed[i].now);
			return true;
		}
	if (find(token.text, ".") && find(token.text, "/"))
		put_conversion(out, token.text);
	else if (find(token.text, ".atomic.rmw") && find(token.text, "_u."))
		put_narrow_atomic(out, token.text);
	else
		return false;
	return true;
}

/* (elem declare $f) is (elem declare func $f). */
static bool put_element_kind(struct text *out, struct token previous, struct token token)
{
	if (previous.kind != TOKEN_ATOM || !bytes_are(previous.text, "declare") ||
	    token.kind != TOKEN_ATOM || !(is_identifier(token) || isdigit(*token.text.data)))
		return false;
	text_put(out, "func ");
	text_add(out, token.text.data, token.text.size);
	return true;
}

void replace_old_names(struct text *module)
{
	struct lexer lexer = lexer_over(NULL, text_bytes(module));
	struct text out = {0}, name = {0};
	const uint8_t *copied = lexer.start;
	for (struct token token, previous = {.kind = TOKEN_END};
	     (token = lexer_next(&lexer)).kind != TOKEN_END; previous = token) {
		if (!put_todays_name(&name, token) && !put_element_kind(&name, previous, token))
			continue;
		text_add(&out, copied, (size_t)(token.text.data - copied));
		text_add(&out, name.data, name.size);
		text_clear(&name);
		copied = token.text.data + token.text.size;
	}
	if (out.data) {
		text_add(&out, copied, (size_t)(lexer.end - copied));
		free(module->data);
		*module = out;
	}
	free(name.data);
}
