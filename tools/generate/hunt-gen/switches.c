/* The compiler's switches under which one batch of programs is run. */
#include "generate/hunt-gen/hunt.h"

/* Most users run the defaults, so those keep a share of their own. */
enum { DEFAULTS_PERCENT = 30, CURE_PERCENT = 70 };

struct setting {
	char *drawn; /* one of its alternatives */
	bool is_cure;
};

static struct setting draw_setting(const struct reader *alternatives, const struct map *cures)
{
	for (size_t i = 0; i < alternatives->count; i++)
		if (map_get(cures, alternatives->field[i]) && chance(CURE_PERCENT))
			return (struct setting){duplicate(alternatives->field[i]), true};
	return (struct setting){duplicate(alternatives->field[draw_below(alternatives->count)]), false};
}

void print_switches(const char *path, const char *cures_path, const char *engine)
{
	struct map cures = {0};
	for (struct reader in = reader_open(cures_path); record_next(&in, 1);)
		map_add(&cures, in.field[0]);
	LIST(struct setting) settings = {0};
	for (struct reader in = reader_open(path); record_next(&in, 1);)
		APPEND(settings, draw_setting(&in, &cures));

	/* The order is drawn too, since it matters for passes. */
	size_t count = chance(DEFAULTS_PERCENT) ? 0 : 1 + draw_below(1 + settings.count / 3);
	struct text line = {0};
	for (size_t i = 0; i < settings.count; i++) {
		struct setting *place = &settings.at[i + draw_below(settings.count - i)], setting = *place;
		*place = settings.at[i];
		if (i < count || setting.is_cure)
			text_printf(&line, " %s", setting.drawn);
		free(setting.drawn);
	}
	if (line.size)
		printf(";; switches for %s:%s\n", engine, line.data);
	free(line.data);
	free(settings.at);
	map_free(&cures);
}
