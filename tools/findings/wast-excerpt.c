/* wast-excerpt: reads a script's records; writes a standalone script for one of its directives. */
#include "findings/lib/spell.h"
#include "findings/lib/switches.h"
#include "lib/script/assertion.h"

static const char usage[] = "usage: wast-excerpt --modules FOLDER [--number N] [--all]\n"
                            "Prints one directive of a script, with what it needs.\n" EXCERPT_USAGE;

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

/* As the script has them, in text or in binary. */
static void put_fields(struct text *out, const char *path)
{
	struct text content = read_file(path);
	const char *fields = after(content.data, "(module");
	if (same(strrchr(path, '.'), ".wasm"))
		put_binary_fields(out, text_bytes(&content));
	else
		put_indented(out, fields ? fields : format(" %s)", content.data));
}

/* Earlier actions are there for their effect, so only one that must not return keeps its assertion.
 */
static void put_directive(struct text *out, const struct excerpt *excerpt,
                          const struct entry *entry, const char *folder)
{
	const char *expected = entry->expected, *rest = expected + strcspn(expected, " ");
	bool has_results = after(expected, "return");
	bool asserts = has_results ? entry == last_entry(excerpt) : !same(expected, "success");
	if (asserts && !offers_module(entry->action))
		text_printf(out, "(assert_%.*s ", (int)(rest - expected), expected);
	else if (asserts)
		text_printf(out, "(%s ", entry->keyword);

	if (offers_module(entry->action)) {
		put_module_head(out, excerpt, entry);
		put_fields(out, format("%s/%s", folder, entry->name));
	} else {
		put_action(out, excerpt, entry);
	}

	if (asserts && has_results)
		put_patterns(out, rest + (*rest == ' '), signature_of_action(excerpt, entry, rest).results);
	else if (asserts && *rest)
		put_field(out, rest + 1);
	text_put(out, asserts ? ")\n" : "\n");
}

/* Any beginning of a recording is a script too. */
static void put_beginning(struct text *out, struct excerpt_choice choice)
{
	uint64_t last = choice.number ? flag_number("number", choice.number) : UINT64_MAX;
	struct reader in = reader_open(format("%s/split", choice.folder));
	struct directive directive;
	uint32_t end = 0;
	while (directive_next(&in, &directive) && directive.number <= last)
		end = directive.span.to;
	struct text script = read_file(format("%s/../script.wast", choice.folder));
	text_printf(out, "%.*s\n", (int)end, script.data);
}

static void put_excerpt(struct text *out, struct excerpt excerpt, const char *folder)
{
	FOR_EACH (request, *switch_requests(folder))
		put_switches(out, request->engine, request->switches.data);
	FOR_EACH (entry, excerpt) {
		put_registrations(out, &excerpt, entry);
		put_directive(out, &excerpt, entry, folder);
	}
}

int main(int argc, char **argv)
{
	struct excerpt_choice choice = {0};
	parse_flags(argc, argv, usage, (struct flag[]){EXCERPT_FLAGS(choice), {0}});
	struct excerpt excerpt = excerpt_read(choice);
	struct text out = {0};
	if (excerpt.count && last_entry(&excerpt)->stands_for_recording)
		put_beginning(&out, choice);
	else
		put_excerpt(&out, excerpt, choice.folder);
	fputs(text_string(&out), stdout);
	close_file(stdout, "the script");
	return 0;
}
