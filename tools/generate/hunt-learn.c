/* hunt-learn: reads which generated functions ran; writes how likely each feature is to stop one.
 */
#include "generate/lib/lesson.h"
#include "lib/record/failure.h"
#include "lib/record/result.h"

static const char usage[] =
    "usage: hunt-learn --lane LANE --tally FILE FOLDER... <LESSONS\n"
    "Each folder has a graded script, hunt-gen's `uses` for it, and the oracle's `answers`.\n"
    "Prints the lessons anew:\n"
    "  feature uses runs stops\n"
    "and adds records to the tally: lane calls calls-that-ran why-no-oracle-answered\n";

enum { ROUNDS_OF_FITTING = 30 };
static const double MOST_USES_KEPT = 1000;

struct feature {
	struct lesson lesson, earlier;
	double chance; /* that it stops a function */
};

/* A function, or a whole module that was not taken. */
struct observation {
	LIST(struct feature *) features;
	bool has_run;
};

static struct map features;
static LIST(struct observation) observations;

struct tally {
	uint64_t calls, calls_run;
};

/* By the reason why no oracle answered them, which is mostly empty. */
static struct map tallies;

static struct feature *feature_named(const char *name)
{
	if (!map_get(&features, name))
		map_set(&features, name, allocate(1, sizeof(struct feature)));
	return map_get(&features, name);
}

static void add_features(struct observation *observation, const char *names)
{
	char *copy = duplicate(names), *rest = copy;
	for (const char *name; (name = next_word(&rest, ' '));) {
		struct feature *feature = feature_named(name);
		bool is_there = false;
		FOR_EACH (other, observation->features)
			is_there |= *other == feature;
		if (!is_there)
			APPEND(observation->features, feature);
	}
	free(copy);
}

/*
 * A call that the spec leaves open, or that the oracle could not answer, tests nothing. One that
 * fails has tested something even if nobody confirms it, and is no reason to ask for less.
 */
static bool is_tested(const struct verdict_record *verdict)
{
	if (verdict_of(verdict->kind) == FAIL)
		return verdict->blame != BLAME_LEFT_OPEN && !is_unanswered_trap(verdict);
	return after(verdict->keyword, "assert_") && verdict->kind == RAN_RIGHT;
}

static void tally_call(const struct verdict_record *verdict, struct result answer)
{
	const char *why = answer.outcome == OUTCOME_UNSUPPORTED ? answer.detail : "";
	if (!map_get(&tallies, why))
		map_set(&tallies, why, allocate(1, sizeof(struct tally)));
	struct tally *tally = map_get(&tallies, why);
	tally->calls++;
	tally->calls_run += is_tested(verdict);
}

static void observe(const char *folder, const char *lane)
{
	struct map uses = {0};
	for (struct reader in = reader_open(format("%s/uses", folder)); record_next(&in, 2);)
		map_set(&uses, in.field[0], duplicate(in.field[1]));
	bool is_taken = true, has_diverged = false;
	struct reader in = reader_open(format("%s/%s.results/rows", folder, lane)),
	              answers = reader_open(format("%s/answers", folder));
	while (record_next(&in, 1)) {
		struct verdict_record verdict = verdict_read(&in);
		struct result answer = result_of(&answers, (uint32_t)in.line);
		if (same(verdict.keyword, "module")) {
			is_taken = verdict_of(verdict.kind) == PASS || verdict_of(verdict.kind) == FAIL;
			has_diverged = false;
			if (!is_taken)
				APPEND(observations, (struct observation){0});
			continue;
		}
		if (!same(verdict.keyword, "register"))
			tally_call(&verdict, answer);
		/* A refused grow may show only in a look at the state, and then it spoils all that follows.
		 */
		const char *names = map_get(&uses, verdict.export);
		bool is_left_open = verdict.blame == BLAME_LEFT_OPEN;
		if (has_diverged || (!names && !(is_left_open && observations.count)))
			continue;
		has_diverged = is_left_open;
		if (is_taken && names && *names)
			APPEND(observations, (struct observation){.has_run = true});
		struct observation *last = &observations.at[observations.count - 1];
		/* What is skipped was spoilt by another function. */
		last->has_run &= is_tested(&verdict) || verdict.kind == NOT_APPLICABLE;
		if (names) {
			add_features(last, names);
			map_set(&uses, verdict.export, "");
		}
	}
	reader_end(&answers);
	map_free(&uses);
}

static void count(const struct observation *observation)
{
	double runs = 1;
	FOR_EACH (feature, observation->features)
		runs *= 1 - (*feature)->chance;
	FOR_EACH (feature, observation->features) {
		(*feature)->lesson.uses++;
		(*feature)->lesson.runs += observation->has_run;
		(*feature)->lesson.stops += observation->has_run ? 0 : (*feature)->chance / (1 - runs);
	}
}

/*
 * Each feature is taken to stop a function with a chance of its own. Each one that did not run is
 * shared out among its features by those chances, which are then worked out again from the shares.
 */
static void fit(void)
{
	for (uint32_t round = 0; round < ROUNDS_OF_FITTING; round++) {
		for (size_t i = 0; i < features.capacity; i++) {
			struct feature *feature = features.entries[i].value;
			if (!features.entries[i].key)
				continue;
			feature->chance =
			    (round ? 0.0001 : 0.05) + 0.9 * feature->lesson.stops / (feature->lesson.uses + 1);
			feature->lesson = feature->earlier;
		}
		FOR_EACH (observation, observations)
			count(observation);
	}
}

int main(int argc, char **argv)
{
	const char *lane = NULL, *tally = NULL;
	char **folders = parse_flags(
	    argc, argv, usage, (struct flag[]){{"lane", &lane, NULL}, {"tally", &tally, NULL}, {0}});
	if (!lane || !tally)
		die("needs --lane and --tally; try --help");
	struct map lessons = lessons_read(NULL);
	for (size_t i = 0; i < lessons.capacity; i++) {
		const struct lesson *lesson = lessons.entries[i].value;
		if (!lessons.entries[i].key)
			continue;
		/* Old stops were shared out when less was known, so they fade. */
		double kept = lesson->uses > MOST_USES_KEPT ? MOST_USES_KEPT / lesson->uses : 0.8;
		struct feature *feature = feature_named(lessons.entries[i].key);
		feature->lesson = feature->earlier =
		    (struct lesson){lesson->uses * kept, lesson->runs * kept, lesson->stops * kept};
	}
	while (*folders)
		observe(*folders++, lane);
	fit();
	lessons_write(stdout, &features);
	close_file(stdout, "the lessons");

	FILE *out = fopen(tally, "ae");
	if (!out)
		die_of_errno(tally);
	for (size_t i = 0; i < tallies.capacity; i++) {
		const struct tally *counts = tallies.entries[i].value;
		if (tallies.entries[i].key)
			fprintf(out, "%s\t%" PRIu64 "\t%" PRIu64 "\t%s\n", lane, counts->calls,
			        counts->calls_run, tallies.entries[i].key);
	}
	close_file(out, tally);
	return 0;
}
