/* Spells records as a script again. */
#include "findings/wast-excerpt/excerpt.h"

#include "lib/base/command.h"
#include "lib/base/record.h"
#include "lib/record/effects.h"
#include "lib/script/assertion.h"
#include "lib/script/literal.h"
#include "lib/wasm/host/encode.h"
#include "lib/wasm/stand-in.h"

/* wast-split keeps a module's lines but not their indentation. */
static void put_indented(struct text *out, const char *text)
{
	int depth = 1;
	bool is_in_string = false;
	for (const char *at = text; *at && (*at != '\n' || at[1]); at++) {
		text_add_byte(out, (uint8_t)*at);
		if (is_in_string && *at == '\\' && at[1])
			text_add_byte(out, (uint8_t) * ++at);
		else if (*at == '"')
			is_in_string = !is_in_string;
		else if (!is_in_string)
			depth += (*at == '(') - (*at == ')');
		if (*at == '\n' && at[1] != ' ')
			text_printf(out, "%*s", depth < 40 ? 2 * depth : 80, "");
	}
}

/* Empty if there is no disassembler, or if it cannot read the module. */
static struct text disassembled(const struct excerpt *excerpt, const struct step *step)
{
	struct text text = {0}, errors;
	if (!excerpt->disassembler[0] || !*step->module)
		return text;
	LIST(char *) command = {0};
	for (char **word = excerpt->disassembler; *word; word++)
		APPEND(command, *word);
	APPEND(command, format("%s/%s.wasm", excerpt->folder, step->module));
	APPEND(command, NULL);
	if (!run_to_end(command.at, &text, &errors) || !after(text_string(&text), "(module"))
		text_clear(&text);
	return text;
}

static void put_module(struct text *out, const struct excerpt *excerpt, const struct step *step,
                       bool is_named)
{
	enum { BYTES_ON_A_LINE = 32 };
	text_put(out, step->action == ACTION_DEFINE ? "(module definition" : "(module");
	if (is_named)
		text_printf(out, " $m%" PRIu32, step->number);
	bool is_hosted = false;
	for (uint32_t i = 0; i < step->import_count; i++)
		is_hosted |= step->imports[i].export == STAND_IN;
	text_put(out, is_hosted ? " hosted" : "");
	struct text content = disassembled(excerpt, step);
	if (content.size) {
		text_put(out, after(content.data, "(module"));
		return;
	}
	char *path = format("%s/%s", excerpt->folder, excerpt->sources[step->number].name);
	content = read_file(path);
	if (!same(strrchr(path, '.'), ".wasm")) {
		const char *fields = after(content.data, "(module");
		put_indented(out, fields ? fields : format(" %s)", content.data));
		return;
	}
	text_put(out, " binary");
	for (size_t at = 0; at < content.size; at += BYTES_ON_A_LINE) {
		text_put(out, "\n  ");
		put_string(out, (struct bytes){(uint8_t *)content.data + at,
		                               content.size - at < BYTES_ON_A_LINE ? content.size - at
		                                                                   : BYTES_ON_A_LINE});
	}
	text_put(out, ")");
}

static void put_field(struct text *out, const char *field)
{
	text_put(out, " ");
	put_string(out, text_bytes((struct text[]){unescape(field)}));
}

static struct wasm_signature signature_of(const struct excerpt *excerpt, const struct step *step)
{
	static struct map modules;
	if (step->function == WASM_NONE)
		return (struct wasm_signature){0};
	const char *name = step->instance->module;
	if (!map_get(&modules, name))
		map_set(&modules, name, load_module(excerpt->folder, name, NULL));
	return *wasm_signature_of(map_get(&modules, name), step->function);
}

static void put_action(struct text *out, const struct excerpt *excerpt, const struct step *step,
                       bool has_names)
{
	const struct source *source = &excerpt->sources[step->number];
	text_printf(out, "(%s", action_names[step->action]);
	if (step->action == ACTION_REGISTER)
		put_field(out, source->name);
	if (has_names && step->instance)
		text_printf(out, " $m%" PRIu32, step->instance->number);
	if (step->action != ACTION_REGISTER && (step->action != ACTION_EFFECTS || *source->name))
		put_field(out, source->name);
	if (step->action == ACTION_FILL) {
		uint64_t address;
		struct text bytes = bytes_to_fill(step->arguments, &address);
		text_printf(out, " %" PRIu64 " ", address);
		put_string(out, text_bytes(&bytes));
	} else {
		put_patterns(out, step->arguments, signature_of(excerpt, step).params);
	}
	text_put(out, ")");
}

/* Earlier actions are there for their effect, so only one that must not return keeps its assertion.
 */
static void put_directive(struct text *out, const struct excerpt *excerpt, const struct step *step,
                          bool has_names)
{
	const char *expected = excerpt->sources[step->number].expected,
	           *rest = expected + strcspn(expected, " ");
	const char *results = after(expected, "return"),
	           *keyword = excerpt->sources[step->number].keyword;
	bool asserts = results ? step == excerpt->target : !same(expected, "success");
	if (asserts && !offers_module(step->action))
		text_printf(out, "(assert_%.*s ", (int)(rest - expected), expected);
	else if (asserts)
		text_printf(out, "(%s ", keyword);

	if (offers_module(step->action))
		put_module(out, excerpt, step, has_names && !asserts);
	else
		put_action(out, excerpt, step, has_names);

	if (asserts && results)
		put_patterns(out, rest + (*rest == ' '), signature_of(excerpt, step).results);
	else if (asserts && *rest)
		put_field(out, rest + 1);
	text_put(out, asserts ? ")\n" : "\n");
}

/* From the module's own imports, since a script may name a provider without registering it. */
static void put_registrations(struct text *out, const struct excerpt *excerpt,
                              const struct step *step)
{
	const struct wasm_module *module =
	    step->import_count ? load_module(excerpt->folder, step->module, NULL) : NULL;
	struct map names = {0};
	for (uint32_t i = 0; module && i < step->import_count && i < module->imports.count; i++) {
		struct text name = {0};
		put_string(&name, module->imports.at[i].module);
		if (step->imports[i].provider && map_add(&names, name.data))
			text_printf(out, "(register %s $m%" PRIu32 ")\n", name.data,
			            step->imports[i].provider->number);
		free(name.data);
	}
	map_free(&names);
}

void print_excerpt(const struct excerpt *excerpt)
{
	size_t modules = 0;
	FOR_EACH (step, excerpt->plan.steps)
		modules += excerpt->sources[step->number].is_kept && offers_module(step->action);
	struct text out = {0};
	FOR_EACH (step, excerpt->plan.steps) {
		if (!excerpt->sources[step->number].is_kept || step->action == ACTION_NONE)
			continue;
		put_registrations(&out, excerpt, step);
		put_directive(&out, excerpt, step, modules > 1);
	}
	fputs(text_string(&out), stdout);
}
