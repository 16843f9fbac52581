/* Writes modules and their actions. */
#include "generate/stress-gen/stress.h"

static struct text fields, actions;
static size_t action_count;
struct text open_actions;

void add_fields(const char *text)
{
	text_printf(&fields, "\n  %s", text);
}

void add_action(const char *export, const struct typed_value *arguments, size_t count,
                enum nans nans)
{
	text_printf(&actions, "(invoke \"%s\"", export);
	for (size_t i = 0; i < count; i++) {
		text_put(&actions, " ");
		put_constant(&actions, arguments[i]);
	}
	text_put(&actions, ")\n");
	action_count++;
	if (nans == OPEN_NANS)
		text_printf(&open_actions, "%zu\n", action_count);
}

void end_module(void)
{
	printf("(module%s)\n%s", text_string(&fields), text_string(&actions));
	text_clear(&fields);
	text_clear(&actions);
}
