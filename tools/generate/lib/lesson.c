#include "generate/lib/lesson.h"

#include "lib/base/record.h"

/* Counts are kept as whole thousandths, so that a hunt repeats exactly on any machine. */
static const double SCALE = 1000;

struct map lessons_read(const char *path)
{
	struct map lessons = {0};
	for (struct reader in = reader_open(path); record_next(&in, 4);) {
		struct lesson *lesson = allocate(1, sizeof *lesson);
		*lesson = (struct lesson){record_number(&in, 1) / SCALE, record_number(&in, 2) / SCALE,
		                          record_number(&in, 3) / SCALE};
		map_set(&lessons, in.field[0], lesson);
	}
	return lessons;
}

void lessons_write(FILE *out, const struct map *lessons)
{
	for (size_t i = 0; i < lessons->capacity; i++) {
		const struct lesson *lesson = lessons->entries[i].value;
		if (lessons->entries[i].key)
			fprintf(out, "%s\t%.0f\t%.0f\t%.0f\n", lessons->entries[i].key, lesson->uses * SCALE,
			        lesson->runs * SCALE, lesson->stops * SCALE);
	}
}

double chance_to_run(const struct lesson *lesson)
{
	static const double BENEFIT_OF_DOUBT = 12;
	if (!lesson)
		return 1;
	/* Features that are always declined share the stops, and so each would seem half safe. */
	double by_stops = 1 - lesson->stops / (lesson->uses + 1),
	       by_runs = BENEFIT_OF_DOUBT / (lesson->uses + BENEFIT_OF_DOUBT);
	return lesson->runs > 0 || by_stops < by_runs ? by_stops : by_runs;
}
