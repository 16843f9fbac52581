#include "lib/session/limits.h"

#include "lib/record/result.h"

enum {
	PATIENT_HANGS = 3,   /* until there are this many, every step has the whole timeout */
	MOST_FULL_WAITS = 4, /* and then still the first hang of each function, up to this many */
	MOST_HANGS_OF_ADVISER = 4,
	MOST_HANGS_OF_TIMER = 20,
};

static const double SHORT_LIMITS_PER_TIMEOUT = 200, TIMES_SLOWER_THAN_ORACLE = 20, UNKNOWN = -1;

static double timeout_of(const struct limits *limits)
{
	double timeout = flag_seconds("timeout", limits->timeout ? limits->timeout : "10");
	/* A time that is longer than this would shorten no limit. */
	return limits->prints_times ? timeout / TIMES_SLOWER_THAN_ORACLE : timeout;
}

void limits_start(struct limits *limits, const struct plan *plan)
{
	limits->plan = plan;
	size_t count = limits->plan->steps.count + 1;
	timeout_of(limits);
	limits->own_seconds = allocate(count, sizeof(double));
	limits->oracle_seconds = allocate(count, sizeof(double));
	for (size_t i = 0; i < count; i++)
		limits->oracle_seconds[i] = UNKNOWN;
}

void limits_print_times(const struct limits *limits, FILE *out)
{
	/* After a write that is missing, the oracle's code may have taken another path. */
	bool *has_strayed = allocate(limits->plan->steps.count + 1, sizeof *has_strayed);
	FOR_EACH (step, limits->plan->steps) {
		bool has_time = step->group != EVERY_GROUP && is_wasm_ending(step->outcome) &&
		                (!has_strayed[step->group] || !step->reads_state);
		if (step->group != EVERY_GROUP && !is_wasm_ending(step->outcome))
			has_strayed[step->group] |= step->writes_state;
		char *time = format("%.0f", limits->own_seconds[step->number] * 1e6);
		result_write(out,
		             &(struct result){step->number, has_time ? OUTCOME_RETURN : OUTCOME_SKIPPED,
		                              .detail = time});
		free(time);
	}
	free(has_strayed);
}

static void read_times(struct limits *limits)
{
	FILE *pipe = popen(limits->timer, "re");
	if (!pipe)
		die_of_errno("the timer");
	char *path = format("/dev/fd/%d", fileno(pipe));
	struct result result;
	for (struct reader in = reader_open(path); result_next(&in, &result);) {
		if (result.number > limits->plan->steps.count)
			die("the timer gives a time for no step");
		if (result.outcome == OUTCOME_RETURN)
			limits->oracle_seconds[result.number] = record_number(&in, RESULT_DETAIL) / 1e6;
	}
	if (pclose(pipe))
		die("the timer failed: %s", limits->timer);
	free(path);
}

static char *function_key(const struct step *step)
{
	return format("%s %" PRIu32, (step->instance ? step->instance : step)->module, step->function);
}

static bool has_hung(const struct hang_tally *tally, const struct step *step)
{
	char *key = function_key(step);
	bool found = map_get(&tally->functions, key);
	free(key);
	return found;
}

static bool is_oracle(const struct limits *limits)
{
	return limits->advises || limits->prints_times;
}

bool limits_forbid(const struct limits *limits, const struct step *step)
{
	if (limits->prints_times)
		return limits->hangs >= MOST_HANGS_OF_TIMER;
	return limits->advises && limits->hangs &&
	       (limits->hangs >= MOST_HANGS_OF_ADVISER || has_hung(&limits->untimed, step));
}

static bool is_timed(const struct limits *limits, const struct step *step)
{
	return limits->oracle_seconds[step->number] != UNKNOWN;
}

static bool is_hurried(const struct limits *limits, const struct step *step)
{
	const struct hang_tally *tally = is_timed(limits, step) ? &limits->timed : &limits->untimed;
	bool is_replayed = step->outcome != OUTCOME_PENDING;
	return limits->hangs >= PATIENT_HANGS && !is_oracle(limits) && !is_replayed &&
	       (tally->full_waits >= MOST_FULL_WAITS || has_hung(tally, step));
}

void limits_note_hang(struct limits *limits, const struct step *step)
{
	if (!limits->hangs && limits->timer)
		read_times(limits);
	struct hang_tally *tally = is_timed(limits, step) ? &limits->timed : &limits->untimed;
	char *key = function_key(step);
	tally->full_waits += !is_hurried(limits, step);
	map_set(&tally->functions, key, step);
	limits->hangs++;
	free(key);
}

static double at_least(double least, double seconds)
{
	return seconds < least ? least : seconds;
}

static double at_most(double most, double seconds)
{
	return seconds > most ? most : seconds;
}

double limits_seconds_for(const struct limits *limits, const struct step *step,
                          const struct child *engine)
{
	double timeout = timeout_of(limits);
	if (!is_hurried(limits, step))
		return timeout;
	/* An engine that is slow to start is slow on its first call too. */
	double warming = at_most(timeout / TIMES_SLOWER_THAN_ORACLE, child_cpu_seconds(engine));
	double least = at_least(timeout / SHORT_LIMITS_PER_TIMEOUT, warming);
	double by_oracle = TIMES_SLOWER_THAN_ORACLE * limits->oracle_seconds[step->number];
	return at_most(timeout, at_least(least, by_oracle));
}
