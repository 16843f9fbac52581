/* hunt-round: reads what a hunt has done so far; writes its next round, or how much of it ran. */
#include "generate/lib/lesson.h"
#include "lib/base/record.h"
#include "lib/oracle/features.h"
#include "lib/record/shape.h"
#include "lib/wasm/host/operation.h"

#include <errno.h>

static const char usage[] =
    "usage: hunt-round --hunt FOLDER [--seconds N] [--programs N] [--shard I/N] MODE LANE...\n"
    "FOLDER/rounds has a record for each round that is done: programs milliseconds\n"
    "  --next       print the batches of the next round, if there is one: name lane first count\n"
    "  --took MS    note that round as done, and print the seconds and the programs so far\n"
    "  --coverage   say how much ran, from FOLDER/tally and FOLDER/LANE.lessons. Exits with 1 if\n"
    "               that is too little for the hunt to mean anything.\n"
    "  --repeat     print the value of --programs that gives the same hunt\n";

enum {
	BATCH = 20,
	MOST_DOUBLINGS = 6,
	DEFAULT_SECONDS = 60,
	/* A hunt learns what a lane declines as it goes, so a short one is not held to a share. */
	LEAST_PROGRAMS_FOR_A_SHARE = 100,
	LEAST_SHARE = 4,
	MOST_FEATURES_NAMED = 6,
};

static const uint64_t NO_LIMIT = UINT64_MAX;

struct hunt {
	const char *folder;
	uint64_t most_milliseconds, most_programs;
	uint64_t shard, shards; /* from 0 */
	uint64_t rounds, batches, programs, milliseconds;
	bool is_over;
};

/* Rounds double in size, so that what the first ones teach is used early. */
static uint64_t batches_in_round(uint64_t round)
{
	return UINT64_C(1) << (round < MOST_DOUBLINGS ? round : MOST_DOUBLINGS);
}

static void read_rounds(struct hunt *hunt)
{
	for (struct reader in = reader_open(format("%s/rounds", hunt->folder)); record_next(&in, 2);) {
		uint64_t programs = record_number(&in, 0);
		hunt->is_over = programs < BATCH * batches_in_round(hunt->rounds++);
		hunt->batches += (programs + BATCH - 1) / BATCH;
		hunt->programs += programs;
		hunt->milliseconds += record_number(&in, 1);
	}
}

/* Programs are numbered from 0, and the shards take their batches in turn. */
static uint64_t first_program(const struct hunt *hunt, uint64_t batch)
{
	return (batch * hunt->shards + hunt->shard) * BATCH;
}

/* Only the last round's size depends on the clock, so a seed and a count repeat a hunt. */
static uint64_t batches_that_fit(const struct hunt *hunt)
{
	uint64_t wanted = batches_in_round(hunt->rounds);
	if (hunt->is_over || (hunt->rounds && hunt->milliseconds >= hunt->most_milliseconds))
		return 0;
	if (!hunt->milliseconds || hunt->most_milliseconds == NO_LIMIT)
		return wanted;
	uint64_t fit =
	    (hunt->most_milliseconds - hunt->milliseconds) * hunt->batches / hunt->milliseconds;
	return fit < wanted ? fit : wanted;
}

/* Prints the batches for those lanes. Returns how many programs each lane gets. */
static uint64_t plan_round(const struct hunt *hunt, char *const *lanes)
{
	uint64_t programs = 0;
	for (uint64_t i = 0; i < batches_that_fit(hunt); i++) {
		uint64_t first = first_program(hunt, hunt->batches + i);
		if (first >= hunt->most_programs)
			break;
		uint64_t count = hunt->most_programs - first < BATCH ? hunt->most_programs - first : BATCH;
		for (char *const *lane = lanes; *lane; lane++)
			printf("hunt-%s-%" PRIu64 "\t%s\t%" PRIu64 "\t%" PRIu64 "\n", *lane, first, *lane,
			       first, count);
		programs += count;
	}
	return programs;
}

static void note_round(const struct hunt *hunt, uint64_t milliseconds)
{
	uint64_t programs = plan_round(hunt, (char *[]){NULL});
	const char *path = format("%s/rounds", hunt->folder);
	struct text rounds = read_file(path);
	text_printf(&rounds, "%" PRIu64 "\t%" PRIu64 "\n", programs, milliseconds);
	write_file(path, text_bytes(&rounds));
	printf("%" PRIu64 "\t%" PRIu64 "\n", (hunt->milliseconds + milliseconds) / 1000,
	       hunt->programs + programs);
}

static int most_stops_first(const void *a, const void *b)
{
	const struct map_entry *one = a, *other = b;
	double stops = ((const struct lesson *)one->value)->stops,
	       other_stops = ((const struct lesson *)other->value)->stops;
	return stops != other_stops ? (stops > other_stops ? -1 : 1) : strcmp(one->key, other->key);
}

/* The other features are shapes of code, which have names only inside the generator. */
static bool has_public_name(const char *feature)
{
	return operation_named(feature) || features_named(feature) ||
	       has_word("i64 f32 f64 v128", feature);
}

static void print_avoided_features(const struct hunt *hunt, const char *lane)
{
	struct map lessons = lessons_read(format("%s/%s.lessons", hunt->folder, lane));
	LIST(struct map_entry) avoided = {0};
	size_t count = 0;
	for (size_t i = 0; i < lessons.capacity; i++) {
		if (!lessons.entries[i].key || chance_to_run(lessons.entries[i].value) >= 0.5)
			continue;
		count++;
		if (has_public_name(lessons.entries[i].key))
			APPEND(avoided, lessons.entries[i]);
	}
	if (!count)
		return;
	SORT(avoided, most_stops_first);
	printf("%s: the hunt seldom asked for %zu %s of code that mostly did not run", lane, count,
	       count == 1 ? "kind" : "kinds");
	for (size_t i = 0; i < avoided.count && i < MOST_FEATURES_NAMED; i++)
		printf("%s%s", i ? ", " : ", such as ", avoided.at[i].key);
	puts(".");
}

/* False if too little ran. */
static bool print_coverage(const struct hunt *hunt, const char *lane)
{
	uint64_t calls = 0, ran = 0;
	struct map unanswered = {0};
	for (struct reader in = reader_open(format("%s/tally", hunt->folder)); record_next(&in, 3);) {
		if (!same(in.field[0], lane))
			continue;
		calls += record_number(&in, 1);
		ran += record_number(&in, 2);
		if (!map_get(&unanswered, in.field[3]))
			map_set(&unanswered, in.field[3], allocate(1, sizeof(uint64_t)));
		*(uint64_t *)map_get(&unanswered, in.field[3]) += record_number(&in, 1);
	}
	printf("%s: %" PRIu64 " of %" PRIu64 " calls ran.\n", lane, ran, calls);
	for (size_t i = 0; i < unanswered.capacity; i++)
		if (unanswered.entries[i].key && *unanswered.entries[i].key)
			printf("%s: no oracle could answer %" PRIu64 " of the calls: %s.\n", lane,
			       *(uint64_t *)unanswered.entries[i].value, unanswered.entries[i].key);
	print_avoided_features(hunt, lane);

	if (ran && (hunt->programs < LEAST_PROGRAMS_FOR_A_SHARE || ran * LEAST_SHARE >= calls))
		return true;
	fprintf(stderr, "wastgate: %s ran %s of the hunt's calls, which is too little to go by\n", lane,
	        ran ? "under a quarter" : "none");
	return false;
}

static void parse_shard(struct hunt *hunt, const char *text)
{
	enum { MOST_SHARDS = 10000 };
	char *count = duplicate(text), *index = strsep(&count, "/");
	if (!count || !parse_number(index, &hunt->shard) || !parse_number(count, &hunt->shards) ||
	    hunt->shard < 1 || hunt->shard > hunt->shards || hunt->shards > MOST_SHARDS)
		die("SHARD must be I/N, with I from 1 to N, not '%s'", text);
	hunt->shard--;
}

int main(int argc, char **argv)
{
	static struct hunt hunt;
	const char *seconds = "", *programs = "", *shard = "1/1", *took = NULL;
	bool next = false, coverage = false, repeat = false;
	char **lanes = parse_flags(argc, argv, usage,
	                           (struct flag[]){{"hunt", &hunt.folder, NULL},
	                                           {"seconds", &seconds, NULL},
	                                           {"programs", &programs, NULL},
	                                           {"shard", &shard, NULL},
	                                           {"next", NULL, &next},
	                                           {"took", &took, NULL},
	                                           {"coverage", NULL, &coverage},
	                                           {"repeat", NULL, &repeat},
	                                           {0}});
	if (!hunt.folder || next + coverage + repeat + (took != NULL) != 1)
		die("needs --hunt and one mode; try --help");
	program_invocation_short_name = "wastgate";
	parse_shard(&hunt, shard);
	hunt.most_programs = *programs ? flag_number("programs", programs) : NO_LIMIT;
	hunt.most_milliseconds = *seconds    ? 1000 * flag_number("seconds", seconds)
	                         : *programs ? NO_LIMIT
	                                     : 1000 * (uint64_t)DEFAULT_SECONDS;
	read_rounds(&hunt);

	bool is_enough = true;
	if (next) {
		plan_round(&hunt, lanes);
	} else if (took) {
		note_round(&hunt, flag_number("took", took));
	} else if (repeat) {
		uint64_t reached = hunt.batches * hunt.shards * BATCH;
		printf("%" PRIu64 "\n", reached < hunt.most_programs ? reached : hunt.most_programs);
	} else {
		for (char **lane = lanes; *lane; lane++)
			is_enough &= print_coverage(&hunt, *lane);
	}
	close_file(stdout, "records");
	return is_enough ? 0 : EXIT_DIFFERENT;
}
