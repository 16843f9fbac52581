#include "grade/wast-split/script.h"

#include "grade/wast-split/literal.h"
#include "grade/wast-split/scope.h"
#include "lib/base/record.h"
#include "lib/record/import-call.h"

#include <nettle/base16.h>
#include <nettle/base64.h>

static void take_register(struct script *script)
{
	script->now.action = ACTION_REGISTER;
	take_string(&script->parser, &script->now.name);
	take_instance_in_scope(script);
}

static void take_get(struct script *script)
{
	script->now.action = ACTION_GET;
	take_instance_in_scope(script);
	take_string(&script->parser, &script->now.name);
}

static void take_invoke(struct script *script)
{
	take_get(script);
	script->now.action = ACTION_INVOKE;
	take_values(&script->parser, &script->now.arguments, false);
}

static void take_effects(struct script *script)
{
	script->now.action = ACTION_EFFECTS;
	take_instance_in_scope(script);
	if (script->parser.token.kind == TOKEN_STRING)
		take_string(&script->parser, &script->now.name);
}

static uint64_t take_offset(struct script *script, const char *complaint)
{
	struct token token = expect(&script->parser, TOKEN_ATOM, complaint);
	uint64_t number;
	if (!parse_integer(token.text, 32, &number))
		syntax_error(&script->parser.lexer, token, complaint);
	text_printf(&script->now.arguments, "%s%" PRIu64, script->now.arguments.size ? " " : "",
	            number);
	return number;
}

static void take_fill(struct script *script)
{
	struct parser *parser = &script->parser;
	take_get(script);
	script->now.action = ACTION_FILL;
	take_offset(script, "expected an address");
	struct text content = {0};
	decode_string(&parser->lexer, expect(parser, TOKEN_STRING, "expected a string"), &content);
	char *digits = allocate(BASE16_ENCODE_LENGTH(content.size) + 1, 1);
	base16_encode_update(digits, content.size, (uint8_t *)content.data);
	text_printf(&script->now.arguments, " %s", digits);
	free(digits);
	free(content.data);
}

static void take_checksum(struct script *script)
{
	struct parser *parser = &script->parser;
	take_get(script);
	script->now.action = ACTION_CHECKSUM;
	do {
		struct token range = parser->token;
		uint64_t address = take_offset(script, "expected an address");
		if ((address | take_offset(script, "expected a size")) % sizeof(uint32_t))
			syntax_error(&parser->lexer, range, "an address and a size must be multiples of 4");
	} while (parser->token.kind == TOKEN_ATOM);
}

static void require_recording(struct script *script)
{
	if (!script->is_recording)
		syntax_error(&script->parser.lexer, script->now.open,
		             "this form needs a script that begins with (recording)");
}

/* It goes on with the call that the import belongs to, and is filed under that. */
static void take_end_of_import(struct script *script, enum action action)
{
	require_recording(script);
	if (!script->waiting.count)
		syntax_error(&script->parser.lexer, script->now.open, "no import's call is waiting to end");
	struct waiting_call call = script->waiting.at[--script->waiting.count];
	script->now.action = action;
	script->now.instance = call.instance.number;
	script->now.module = call.instance.module;
	text_put(&script->now.name, call.export);
	free(call.export);
	if (action == ACTION_RESUME)
		take_values(&script->parser, &script->now.arguments, false);
}

static void take_action(struct script *script)
{
	struct parser *parser = &script->parser;
	if (at_module(parser)) {
		take_inner_module(script, ACTION_INSTANTIATE, false);
		return;
	}
	expect(parser, TOKEN_OPEN, "expected an action, such as (invoke \"f\")");
	if (take_atom(parser, "invoke"))
		take_invoke(script);
	else if (take_atom(parser, "get"))
		take_get(script);
	else if (take_atom(parser, "effects"))
		take_effects(script);
	else if (take_atom(parser, "checksum"))
		take_checksum(script);
	else if (take_atom(parser, "resume"))
		take_end_of_import(script, ACTION_RESUME);
	else if (take_atom(parser, "abort"))
		take_end_of_import(script, ACTION_ABORT);
	else if (take_atom(parser, "throw"))
		take_end_of_import(script, ACTION_THROW);
	else
		syntax_error(&parser->lexer, parser->token, "expected 'invoke' or 'get'");
	expect_close(parser);
}

static void take_message(struct script *script)
{
	text_put(&script->now.expected, " ");
	take_string(&script->parser, &script->now.expected);
}

static void take_return(struct script *script)
{
	take_action(script);
	take_values(&script->parser, &script->now.expected, true);
}

/* A module here comes into scope, since its start function goes on when the import ends. */
static void take_call_to_import(struct script *script)
{
	struct parser *parser = &script->parser;
	const struct draft *now = &script->now;
	bool is_start = at_list(parser, "module");
	if (is_start) {
		take(parser);
		take(parser);
		take_module(script);
		expect_close(parser);
	} else {
		take_action(script);
	}
	if (now->action != (is_start ? ACTION_INSTANTIATE : ACTION_INVOKE) && !ends_import(now->action))
		syntax_error(&parser->lexer, now->open, "this action cannot call an import");
	APPEND(script->waiting,
	       (struct waiting_call){{is_start ? now->number : now->instance, now->module},
	                             duplicate(is_start ? "" : now->name.data)});
}

static void take_import(struct script *script)
{
	struct parser *parser = &script->parser;
	require_recording(script);
	take_call_to_import(script);
	struct text names[2] = {0};
	for (size_t i = 0; i < COUNT(names); i++)
		decode_string(&parser->lexer, expect(parser, TOKEN_STRING, "expected an import's name"),
		              &names[i]);
	text_put(&script->now.expected, " ");
	put_import_name(&script->now.expected, text_bytes(&names[0]), text_bytes(&names[1]));
	take_values(parser, &script->now.expected, true);
	free(names[0].data);
	free(names[1].data);
}

static void take_trap(struct script *script)
{
	take_action(script);
	take_message(script);
}

static void take_invalid(struct script *script)
{
	take_inner_module(script, ACTION_VALIDATE, false);
	take_message(script);
}

static void take_malformed(struct script *script)
{
	take_inner_module(script, ACTION_VALIDATE, true);
	take_message(script);
}

static void take_unlinkable(struct script *script)
{
	take_inner_module(script, ACTION_LINK, false);
	take_message(script);
}

#define EACH_F32(pattern) "f32x4:" pattern "," pattern "," pattern "," pattern
#define EACH_F64(pattern) "f64x2:" pattern "," pattern

static const struct form {
	const char *keyword, *expected;
	void (*take)(struct script *);
} forms[] = {
    {"assert_return", "return", take_return},
    {ASSERT_IMPORT, "return", take_import},
    {"assert_trap", "trap", take_trap},
    {"assert_uninstantiable", "trap", take_trap},
    {"assert_exhaustion", "exhaustion", take_trap},
    {"assert_exception", "exception", take_action},
    {"assert_invalid", "refused", take_invalid},
    {"assert_malformed", "refused", take_malformed},
    {"assert_unlinkable", "unlinkable", take_unlinkable},
    {"module", "success", take_module},
    {"component", "success", take_component},
    {"register", "success", take_register},
    {"invoke", "success", take_invoke},
    {"get", "success", take_get},
    {"fill", "success", take_fill},
    {"effects", "success", take_effects},
    /* These stood for patterns until late 2019. */
    {"assert_return_canonical_nan", "return f32:nan:canonical|f64:nan:canonical", take_action},
    {"assert_return_arithmetic_nan", "return f32:nan:arithmetic|f64:nan:arithmetic", take_action},
    {"assert_return_canonical_nan_f32x4", "return " EACH_F32("nan:canonical"), take_action},
    {"assert_return_arithmetic_nan_f32x4", "return " EACH_F32("nan:arithmetic"), take_action},
    {"assert_return_canonical_nan_f64x2", "return " EACH_F64("nan:canonical"), take_action},
    {"assert_return_arithmetic_nan_f64x2", "return " EACH_F64("nan:arithmetic"), take_action},
    {"assert_return_func", "return ref:func", take_action},
};

/* What we cannot read may still have changed any instance, if it calls, imports or includes. */
static void take_unknown(struct script *script, const char *keyword)
{
	const uint8_t *start = script->parser.taken_end;
	skip_rest(&script->parser, script->now.open);
	size_t size = (size_t)(script->parser.taken_end - start);
	bool includes = same(keyword, "input");
	if (includes || memmem(start, size, "invoke", 6) || memmem(start, size, "import", 6))
		script->now.imports = ANY_MODULE;
	if (includes) {
		script->includes_unread = true;
		script->last_instance = NULL;
		script->last_definition = script->last_unnamed_definition = NULL;
	}
	set_note(script, OUTCOME_UNSUPPORTED, "unknown directive: ", keyword);
}

static void begin_directive(struct script *script)
{
	struct draft *now = &script->now;
	now->number++;
	now->open = script->parser.token;
	now->action = ACTION_NONE;
	now->instance = 0;
	now->module = NULL;
	now->imports = "";
	free(now->note);
	now->note = NULL;
	text_clear(&now->name);
	text_clear(&now->identifier);
	text_clear(&now->arguments);
	text_clear(&now->expected);
	script->parser.unknown_form = NULL;
	fingerprint_start(&script->parser.content);
	script->parser.skips_content = false;
}

struct key {
	char text[7];
};

static struct key key_of(struct sha256_ctx *tokens)
{
	uint8_t digest[6];
	char spelled[BASE64_ENCODE_RAW_LENGTH(sizeof digest)];
	sha256_digest(tokens, sizeof digest, digest);
	base64_encode_raw(spelled, sizeof digest, digest);
	struct key key = {""};
	memcpy(key.text, spelled, sizeof key.text - 1);
	return key;
}

static void print_directive(struct script *script, const char *keyword, struct bytes source,
                            FILE *out)
{
	const struct draft *now = &script->now;
	if (script->waiting.count > same(keyword, ASSERT_IMPORT) && offers_module(now->action))
		syntax_error(&script->parser.lexer, now->open,
		             "a module cannot come while an import waits");
	if (script->parser.unknown_form)
		set_note(script, OUTCOME_UNSUPPORTED,
		         "unknown kind of value: ", script->parser.unknown_form);

	/* A module is known by its module key alone, so that editing it is no loss of a directive. */
	struct key key = {"module"}, nameless_key = key;
	if (!same(keyword, "module")) {
		fingerprint_end(&script->parser.content);
		key = key_of(&script->parser.content.key);
		nameless_key = key_of(&script->parser.content.nameless_key);
	}
	bool stands_alone = now->action == ACTION_VALIDATE || !now->module;

	struct directive directive = {
	    .number = now->number,
	    .line = now->open.line,
	    .keyword = keyword,
	    .action = now->action,
	    .instance = now->instance,
	    .name = now->name.data,
	    .arguments = now->arguments.data,
	    .note = now->note ? now->note : "",
	    .imports = script->is_recording ? RECORDED : now->imports,
	    .identifier = now->identifier.data,
	    .expected = now->expected.data,
	    .module_key = stands_alone ? "-" : now->module->key,
	    .key = key.text,
	    .nameless_module_key = stands_alone ? "-" : now->module->nameless_key,
	    .nameless_key = nameless_key.text,
	    .span = {(uint32_t)(now->open.text.data - source.data),
	             (uint32_t)(script->parser.taken_end - source.data)},
	};
	directive_print(out, &directive);
}

static bool at_module_field(const struct parser *parser)
{
	static const char *const fields[] = {"type",   "rec", "import", "func",  "table", "memory",
	                                     "global", "tag", "export", "start", "elem",  "data"};
	for (size_t i = 0; i < COUNT(fields); i++)
		if (at_list(parser, fields[i]))
			return true;
	return false;
}

static void take_directive(struct script *script, struct bytes source, FILE *out)
{
	struct parser *parser = &script->parser;
	begin_directive(script);
	expect(parser, TOKEN_OPEN, "expected '(' to open a directive");
	char *keyword = escape(expect(parser, TOKEN_ATOM, "expected the name of a directive").text);
	parser->skips_content = same(keyword, "module");
	const struct form *form = forms;
	while (form < forms + COUNT(forms) && !same(form->keyword, keyword))
		form++;
	if (form < forms + COUNT(forms)) {
		text_put(&script->now.expected, form->expected);
		form->take(script);
	} else {
		text_put(&script->now.expected, "success");
		take_unknown(script, keyword);
	}
	if (parser->token.kind == TOKEN_END)
		syntax_error(&parser->lexer, script->now.open, "this parenthesis is never closed");
	expect_close(parser);
	print_directive(script, keyword, source, out);
	free(keyword);
}

void split_script(const char *file, struct bytes source, const char *folder, FILE *out)
{
	struct script script = {.folder = folder};
	struct parser *parser = &script.parser;
	parser_start(parser, file, source);

	if ((script.is_recording = at_list(parser, "recording"))) {
		take(parser);
		take(parser);
		expect_close(parser);
	}
	/* A script may be the fields of one module, with nothing round them. */
	if (at_module_field(parser)) {
		begin_directive(&script);
		text_put(&script.now.expected, "success");
		struct token whole = parser->token;
		whole.kind = TOKEN_END;
		take_body(&script, whole, ACTION_INSTANTIATE, false);
		print_directive(&script, "module", source, out);
	}
	/* A subscript only gives a name to directives, which run as any others do. */
	LIST(struct token) subscripts = {0};
	while (parser->token.kind != TOKEN_END) {
		if (at_list(parser, "script")) {
			APPEND(subscripts, take(parser));
			take(parser);
			free(take_identifier(parser));
		} else if (subscripts.count && parser->token.kind == TOKEN_CLOSE) {
			take(parser);
			subscripts.count--;
		} else {
			take_directive(&script, source, out);
		}
	}
	if (subscripts.count)
		syntax_error(&parser->lexer, subscripts.at[subscripts.count - 1],
		             "this parenthesis is never closed");
	free(subscripts.at);
}
