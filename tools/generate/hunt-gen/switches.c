/* The compiler's switches under which one batch of programs is run. */
#include "generate/hunt-gen/hunt.h"

/* Most users run the defaults, so those keep a share of their own. */
enum { DEFAULTS_PERCENT = 30 };

void print_switches(const char *path, const char *engine)
{
	LIST(char *) drawn = {0};
	for (struct reader in = reader_open(path); record_next(&in, 1);)
		APPEND(drawn, duplicate(in.field[draw_below(in.count)]));

	/* The order is drawn too, since it matters for passes. */
	size_t count =
	    drawn.count && !chance(DEFAULTS_PERCENT) ? 1 + draw_below(1 + drawn.count / 3) : 0;
	for (size_t i = 0; i < count; i++) {
		char **chosen = &drawn.at[i + draw_below(drawn.count - i)], *word = *chosen;
		*chosen = drawn.at[i];
		drawn.at[i] = word;
		if (!i)
			printf(";; switches for %s:", engine);
		printf(" %s%s", word, i + 1 < count ? "" : "\n");
	}
	FOR_EACH (word, drawn)
		free(*word);
	free(drawn.at);
}
