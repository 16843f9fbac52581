#include "lib/record/directive.h"

#include <stdarg.h>

const char *const directive_fields[] = {
    [DIRECTIVE_NUMBER] = "number",
    [DIRECTIVE_LINE] = "line",
    [DIRECTIVE_KEYWORD] = "keyword",
    [DIRECTIVE_ACTION] = "action",
    [DIRECTIVE_INSTANCE] = "instance",
    [DIRECTIVE_NAME] = "name",
    [DIRECTIVE_ARGUMENTS] = "arguments",
    [DIRECTIVE_NOTE] = "note",
    [DIRECTIVE_EXPECTED] = "expected",
    [DIRECTIVE_MODULE_KEY] = "module-key",
    [DIRECTIVE_KEY] = "key",
    [DIRECTIVE_SPAN] = "span",
    [DIRECTIVE_IMPORTS] = "imports",
    [DIRECTIVE_NAMELESS_MODULE_KEY] = "nameless-module-key",
    [DIRECTIVE_NAMELESS_KEY] = "nameless-key",
    [DIRECTIVE_IDENTIFIER] = "identifier",
    [DIRECTIVE_FIELDS] = NULL,
};

char *note_of(enum outcome outcome, const char *reason, ...)
{
	char *words;
	va_list arguments;
	va_start(arguments, reason);
	if (vasprintf(&words, reason, arguments) < 0)
		die_of_errno("a note");
	va_end(arguments);
	char *note = format("%s %s", outcome_names[outcome], words);
	free(words);
	return note;
}

enum outcome note_outcome(const char *note)
{
	static const enum outcome outcomes[] = {OUTCOME_MISTAKE, OUTCOME_UNSUPPORTED, OUTCOME_SKIPPED,
	                                        OUTCOME_COMPILER_CRASH};
	for (size_t i = 0; i < COUNT(outcomes); i++) {
		const char *rest = after(note, outcome_names[outcomes[i]]);
		if (rest && *rest == ' ')
			return outcomes[i];
	}
	if (*note)
		die("the note '%s' names no outcome", note);
	return OUTCOME_PENDING;
}

const char *note_reason(const char *note)
{
	const char *space = strchr(note, ' ');
	return space ? space + 1 : "";
}

bool directive_next_action(struct reader *in, struct directive *directive)
{
	if (!record_next(in, DIRECTIVE_EXPECTED))
		return false;
	*directive = (struct directive){
	    .number = record_number(in, DIRECTIVE_NUMBER),
	    .line = record_number(in, DIRECTIVE_LINE),
	    .keyword = in->field[DIRECTIVE_KEYWORD],
	    .action = (enum action)RECORD_CHOICE(in, DIRECTIVE_ACTION, action_names),
	    .instance = record_number(in, DIRECTIVE_INSTANCE),
	    .name = in->field[DIRECTIVE_NAME],
	    .arguments = in->field[DIRECTIVE_ARGUMENTS],
	    .note = in->field[DIRECTIVE_NOTE],
	    .imports = in->field[DIRECTIVE_IMPORTS],
	    .identifier = in->field[DIRECTIVE_IDENTIFIER],
	};
	return true;
}

static struct span read_span(const struct reader *in)
{
	char *end;
	uint64_t from = strtoull(in->field[DIRECTIVE_SPAN], &end, 10), to;
	if (*end != '-' || !parse_number(end + 1, &to) || from > to || to > UINT32_MAX)
		die_at(in->name, in->line, "a span is not FROM-TO");
	return (struct span){(uint32_t)from, (uint32_t)to};
}

bool directive_next(struct reader *in, struct directive *directive)
{
	if (!directive_next_action(in, directive))
		return false;
	record_require(in, DIRECTIVE_FIELDS);
	directive->expected = in->field[DIRECTIVE_EXPECTED];
	directive->module_key = in->field[DIRECTIVE_MODULE_KEY];
	directive->key = in->field[DIRECTIVE_KEY];
	directive->nameless_module_key = in->field[DIRECTIVE_NAMELESS_MODULE_KEY];
	directive->nameless_key = in->field[DIRECTIVE_NAMELESS_KEY];
	directive->span = read_span(in);
	return true;
}

struct directive directive_copy(struct directive directive)
{
	const char **strings[] = {
	    &directive.keyword,      &directive.name,      &directive.arguments,
	    &directive.note,         &directive.imports,   &directive.expected,
	    &directive.module_key,   &directive.key,       &directive.nameless_module_key,
	    &directive.nameless_key, &directive.identifier};
	for (size_t i = 0; i < COUNT(strings); i++)
		*strings[i] = **strings[i] ? duplicate(*strings[i]) : "";
	return directive;
}

void directive_print(FILE *out, const struct directive *directive)
{
	fprintf(out,
	        "%" PRIu32 "\t%" PRIu32 "\t%s\t%s\t%" PRIu32 "\t%s\t%s\t%s\t%s\t%s\t%s\t%" PRIu32
	        "-%" PRIu32 "\t%s\t%s\t%s\t%s\n",
	        directive->number, directive->line, directive->keyword, action_names[directive->action],
	        directive->instance, directive->name, directive->arguments, directive->note,
	        directive->expected, directive->module_key, directive->key, directive->span.from,
	        directive->span.to, directive->imports, directive->nameless_module_key,
	        directive->nameless_key, directive->identifier);
}
