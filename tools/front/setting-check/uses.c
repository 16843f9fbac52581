#include "front/setting-check/uses.h"

#include <ctype.h>
#include <fnmatch.h>

bool has_lower_case(const char *name)
{
	return name[strcspn(name, "abcdefghijklmnopqrstuvwxyz")];
}

static void drop_comment(char *line)
{
	for (char *at = line; (at = strchr(at, '#')); at++)
		if (at == line || !strchr("\\{$", at[-1])) {
			*at = '\0';
			return;
		}
}

line_list lines_of(char *text)
{
	line_list lines = {0};
	size_t number = 1;
	for (char *rest = text + (after(text, "\xef\xbb\xbf") ? 3 : 0); *rest;) {
		struct line line = {rest, number++};
		char *end = rest;
		for (; *end && *end != '\n'; end++) {
			size_t continuation = after(end, "\\\n") ? 2 : after(end, "\\\r\n") ? 3 : 0;
			memset(end, ' ', *end == '\r' ? 1 : continuation);
			number += continuation > 0;
		}
		char *start = rest;
		rest = end + (*end != '\0');
		*end = '\0';
		drop_comment(start);
		APPEND(lines, line);
	}
	return lines;
}

static bool ends_with(const char *line, const char *at, const char *ending)
{
	size_t size = strlen(ending);
	return (size_t)(at - line) >= size && memcmp(at - size, ending, size) == 0;
}

/* A comma comes before the variable that `need` and its kin are given. */
static bool is_reference(const char *line, const char *at)
{
	static const char *const openings[] = {"$",      "$(",      "${",      "$(value ", "$(call ",
	                                       "ifdef ", "ifndef ", "origin ", "-v "};
	for (size_t i = 0; i < COUNT(openings); i++)
		if (ends_with(line, at, openings[i]))
			return true;
	return ends_with(line, at, ",") && isupper((uint8_t)*at);
}

void note_uses(struct uses *uses, const char *line)
{
	bool declares = after(line, "sut.variables") || after(line, "sut.environment");
	for (const char *at = line; *(at += strcspn(at, NAME_LETTERS));) {
		/* A name may hold dots and hyphens in Make, and not in the shell. */
		int size = (int)strspn(at, NAME_LETTERS), longest = (int)strspn(at, NAME_LETTERS ".-");
		bool follows_reference = ends_with(line, at, ")") || ends_with(line, at, ").");
		if (declares && at[size] == '%') {
			APPEND(uses->switches, format("%.*s*", size, at));
		} else if (is_reference(line, at) && at[longest] == '$' && at[-1] != '$') {
			APPEND(uses->computed, format("%.*s*", longest, at));
		} else if (follows_reference && at[longest] == ')' && strstr(line, "$($(")) {
			APPEND(uses->computed, format("*%.*s", longest, at));
		} else if (is_reference(line, at) || (declares && isupper((uint8_t)*at))) {
			map_add(&uses->names, format("%.*s", size, at));
			map_add(&uses->names, format("%.*s", longest, at));
		}
		at += size;
	}
}

bool is_used(const struct uses *uses, const char *name)
{
	FOR_EACH (pattern, uses->computed)
		if (fnmatch(*pattern, name, 0) == 0)
			return true;
	return map_get(&uses->names, name);
}

bool is_switch(const struct uses *uses, const char *name)
{
	FOR_EACH (pattern, uses->switches)
		if (fnmatch(*pattern, name, 0) == 0)
			return true;
	return false;
}

/* The edits that turn one into the other, in either case. Two letters that are swapped are one. */
static size_t edit_distance(const char *a, const char *b, size_t most)
{
	while (*a && toupper((uint8_t)*a) == toupper((uint8_t)*b))
		a++, b++;
	if (!*a || !*b || !most)
		return strlen(a) + strlen(b);
	bool is_swap = a[1] && b[1] && toupper((uint8_t)a[0]) == b[1] && toupper((uint8_t)a[1]) == b[0];
	size_t ways[] = {edit_distance(a + 1, b, most - 1), edit_distance(a, b + 1, most - 1),
	                 edit_distance(a + 1 + is_swap, b + 1 + is_swap, most - 1)};
	size_t best = ways[0] < ways[1] ? ways[0] : ways[1];
	return 1 + (best < ways[2] ? best : ways[2]);
}

/* Lower is nearer. A slip of the fingers comes first, and then a name with a word too many or few.
 */
static size_t remoteness(const char *name, const char *known)
{
	enum { MOST_EDITS = 2, SHORTEST_PART = 3 };
	size_t edits = edit_distance(name, known, MOST_EDITS), size = strlen(name), own = strlen(known);
	if (edits <= MOST_EDITS && 3 * edits <= own)
		return edits;
	if (own >= SHORTEST_PART && strcasestr(name, known))
		return MOST_EDITS + size - own;
	return size >= SHORTEST_PART && strcasestr(known, name) ? MOST_EDITS + own - size : SIZE_MAX;
}

const char *nearest_name(const struct uses *uses, const char *name)
{
	const char *best = NULL;
	for (size_t i = 0, least = SIZE_MAX; i < uses->names.capacity; i++) {
		const char *known = uses->names.entries[i].key;
		if (known && !has_lower_case(known) && remoteness(name, known) < least)
			least = remoteness(name, best = known);
	}
	return best;
}
