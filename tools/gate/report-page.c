/* report-page: reads a page, report.json and verdicts.tsv; writes the page with their data in it.
 */
#include "lib/base/map.h"
#include "lib/base/record.h"

#include <jansson.h>

static const char usage[] =
    "usage: report-page PAGE REPORT VERDICTS STANDINGS\n"
    "Prints the page. A line 'INCLUDE NAME' becomes the file of that name beside it, and a line\n"
    "'DATA' becomes {report, strings, runs}. A run is the rows of one script in one lane:\n"
    "[lane, identity, line, directive, verdict, detail, export, listed, change, cause, line, ...].\n"
    "A change or a cause is its place in the report, or -1. All else but the lines are places in the\n"
    "strings.\n";

enum standing_field { LISTED, CHANGE_NAME, CHANGE_PLACE, CAUSE_PLACE, STANDING_FIELDS };
enum row_field {
	LANE,
	FILE_NAME,
	LINE,
	DIRECTIVE,
	VERDICT,
	DETAIL,
	IDENTITY,
	KIND,
	EXPORT,
	ROW_FIELDS
};

struct strings {
	struct map places;
	json_t *list;
};

static size_t place_of(struct strings *strings, const char *string)
{
	size_t *place = map_get(&strings->places, string);
	if (!place) {
		map_set(&strings->places, string, place = allocate(1, sizeof *place));
		*place = json_array_size(strings->list);
		if (json_array_append_new(strings->list, json_string(string)))
			die("a verdict is not UTF-8");
	}
	return *place;
}

/* With no '<' in it, JSON cannot end the element that holds it. */
static void print_json(const char *json)
{
	for (; *json; json++)
		if (*json == '<')
			fputs("\\u003c", stdout);
		else
			putchar_unlocked(*json);
}

static void print_data(const char *report, const char *verdicts, const char *standings_path)
{
	struct reader standings = reader_open(standings_path);
	struct strings strings = {.list = json_array()};
	size_t lane = SIZE_MAX, identity = SIZE_MAX;
	fputs("{\"runs\":[[", stdout);
	for (struct reader in = reader_open(verdicts); record_next(&in, ROW_FIELDS);) {
		size_t next_lane = place_of(&strings, in.field[LANE]),
		       next_identity = place_of(&strings, in.field[IDENTITY]);
		if (next_lane != lane || next_identity != identity)
			printf("%s%zu,%zu", lane == SIZE_MAX ? "" : "],\n[", next_lane, next_identity);
		lane = next_lane;
		identity = next_identity;
		printf(",%" PRIu32, record_number(&in, LINE));
		static const enum row_field shown[] = {DIRECTIVE, VERDICT, DETAIL, EXPORT};
		for (size_t i = 0; i < COUNT(shown); i++)
			printf(",%zu", place_of(&strings, in.field[shown[i]]));
		if (!record_next(&standings, STANDING_FIELDS))
			die("%s lacks a record", standings_path);
		printf(",%zu,%lld,%lld", place_of(&strings, standings.field[LISTED]),
		       atoll(standings.field[CHANGE_PLACE]), atoll(standings.field[CAUSE_PLACE]));
	}
	fputs("]],\n\"strings\":", stdout);
	print_json(json_dumps(strings.list, JSON_COMPACT));
	fputs(",\n\"report\":", stdout);
	print_json(read_file(report).data);
	fputs("}\n", stdout);
}

int main(int argc, char **argv)
{
	char **operands = parse_flags(argc, argv, usage, NULL);
	if (!operands[0] || !operands[1] || !operands[2] || !operands[3])
		die("needs four files; try --help");
	const char *slash = strrchr(operands[0], '/');
	int folder_size = slash ? (int)(slash + 1 - operands[0]) : 0;
	for (char *rest = read_file(operands[0]).data, *line; (line = strsep(&rest, "\n"));) {
		if (same(line, "DATA"))
			print_data(operands[1], operands[2], operands[3]);
		else if (after(line, "INCLUDE "))
			fputs(
			    read_file(format("%.*s%s", folder_size, operands[0], after(line, "INCLUDE "))).data,
			    stdout);
		else
			puts(line);
	}
	close_file(stdout, "the page");
	return 0;
}
