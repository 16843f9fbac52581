#include "lib/record/trap.h"

/* The spec's wording of each kind comes first. */
static const char *const wordings[][8] = {
    {"call stack exhausted"},
    {"unreachable", "wasm `unreachable` instruction"},
    {"integer divide by zero"},
    {"integer overflow"},
    {"invalid conversion to integer"},
    {"out of bounds memory access"},
    {"out of bounds table access", "undefined element: out of bounds table access"},
    {"out of bounds array access"},
    {"undefined element", "undefined table index"},
    {"uninitialized element", "uninitialized table element"},
    {"indirect call type mismatch", "indirect call signature mismatch"},
    {"null reference", "null array", "null descriptor", "null function", "null i31",
     "null structure", "null exception", "expected exnref, got null"},
    {"cast failure", "descriptor cast failure"},
    {"unaligned atomic"},
    {"expected shared memory", "atomic wait on non-shared memory"},
};

/* Scripts may give the start of a wording, and engines add to it. */
static uint32_t kinds_of_one(const char *message, size_t size)
{
	uint32_t kinds = 0;
	for (size_t kind = 0; size && kind < COUNT(wordings); kind++)
		for (size_t i = 0; i < COUNT(*wordings) && wordings[kind][i]; i++) {
			size_t whole = strlen(wordings[kind][i]);
			if ((size >= whole || i == 0) &&
			    !strncmp(message, wordings[kind][i], size < whole ? size : whole))
				kinds |= 1u << kind;
		}
	return kinds;
}

uint32_t trap_kinds(const char *message)
{
	uint32_t kinds = 0;
	while (*message) {
		size_t size = strcspn(message, "|");
		kinds |= kinds_of_one(message, size);
		message += size + (message[size] == '|');
	}
	return kinds;
}

void trap_spell(struct text *out, uint32_t kinds)
{
	for (size_t kind = 0; kind < COUNT(wordings); kind++)
		if (kinds >> kind & 1)
			text_printf(out, "%s%s", wordings[kind][0], kinds >> kind > 1 ? "|" : "");
}

const char *trap_wording(const char *message)
{
	uint32_t kinds = trap_kinds(message);
	for (size_t kind = 0; kind < COUNT(wordings); kind++)
		if (kinds >> kind & 1 && !(kinds & ~trap_kinds_expected(wordings[kind][0])))
			return wordings[kind][0];
	return "trap";
}

/* An unaligned atomic access may also be out of bounds, and engines check in either order. */
uint32_t trap_kinds_possible(const char *message)
{
	uint32_t kinds = trap_kinds(message);
	return kinds & trap_kinds("unaligned atomic") ? kinds | trap_memory_bounds() : kinds;
}

uint32_t trap_exhaustion(void)
{
	return trap_kinds(wordings[0][0]);
}

uint32_t trap_memory_bounds(void)
{
	return trap_kinds("out of bounds memory access");
}

/* wasmtime and WAVM have one trap for an index past a table's end. Scripts use either wording. */
uint32_t trap_kinds_expected(const char *message)
{
	uint32_t kinds = trap_kinds(message);
	uint32_t past_table = trap_kinds("undefined element|out of bounds table access");
	return kinds & past_table ? kinds | past_table : kinds;
}
