/* Makes one line of an assembler's message. */
#include "grade/wast-assemble/assembler.h"

#include "lib/base/record.h"
#include "lib/script/lexer.h"

enum { LONGEST_WORD = 60 };

/* Where the first FILE:LINE:COLUMN of a message is in the text, or SIZE_MAX. */
static size_t place_named(const char *message, const char *file, struct bytes text)
{
	const char *place = strstr(message, file);
	if (!place || place[strlen(file)] != ':')
		return SIZE_MAX;
	char *end;
	uint64_t line = strtoull(place + strlen(file) + 1, &end, 10);
	uint64_t column = *end == ':' ? strtoull(end + 1, NULL, 10) : 0;
	size_t at = 0;
	for (; line > 1 && at < text.size; at++)
		line -= text.data[at] == '\n';
	return column && column <= text.size - at ? at + column - 1 : SIZE_MAX;
}

/* As a field, which is empty if there is none. */
static char *word_at(struct bytes text, size_t place)
{
	if (place >= text.size)
		return duplicate("");
	struct lexer lexer = lexer_over(NULL, (struct bytes){text.data + place, text.size - place});
	struct token token = lexer_next(&lexer);
	if (token.kind == TOKEN_OPEN)
		token = lexer_next(&lexer);
	bool is_word = token.kind == TOKEN_ATOM && token.text.size <= LONGEST_WORD;
	return is_word ? escape(token.text) : duplicate("");
}

/* wasm-tools may put a heading first, and what went wrong under "Caused by:". */
static char *telling_line(const char *message)
{
	const char *cause = strstr(message, "\nCaused by:\n    0: ");
	message = cause ? strstr(cause, "0: ") + strlen("0: ") : message + strspn(message, " \t\r\n");
	return format("%.*s", (int)strcspn(message, "\n"), message);
}

struct complaint complaint_of(const struct tool_result *result, const struct module *module)
{
	if (result->how)
		return (struct complaint){duplicate(result->how), SIZE_MAX};
	const char *message = text_string(&result->output);
	char *file = format("%s.wat", module->stem), *line = telling_line(message);
	size_t place = place_named(message, file, text_bytes(&module->text));
	char *words = tool_words(*line ? line : "it gives no binary, and does not say why", file);
	char *word = word_at(text_bytes(&module->text), place);
	struct complaint complaint = {
	    strstr(words, word) ? duplicate(words) : format("%s (at %s)", words, word), place};
	free(file);
	free(line);
	free(words);
	free(word);
	return complaint;
}
