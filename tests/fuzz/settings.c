/* A wastgate.mk or an adapter, and a name that might be in it. */
#include "front/setting-check/uses.h"
#include "fuzz.h"

void fuzz(struct bytes input)
{
	struct text name = {0}, file = {0};
	struct bytes first = next_part(&input);
	text_add(&name, first.data, first.size);
	text_add(&file, input.data, input.size);
	struct uses uses = {0};
	line_list lines = lines_of(input.size ? file.data : duplicate(name.data));
	FOR_EACH (line, lines)
		note_uses(&uses, line->text);
	if (!is_used(&uses, name.data) && !is_switch(&uses, name.data))
		nearest_name(&uses, name.data);
}
