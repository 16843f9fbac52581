#include "lib/session/limits.h"

#include "lib/base/record.h"

enum {
	PATIENT_HANGS = 3,   /* until there are this many, every step has the whole timeout */
	MOST_FULL_WAITS = 4, /* and then still the first hang of each function, up to this many */
	MOST_HANGS_OF_ADVISER = 4,
	MOST_HANGS_OF_TIMER = 20,
};

static const double SHORT_LIMITS_PER_TIMEOUT = 200, TIMES_SLOWER_THAN_ORACLE = 20, UNKNOWN = -1;

static double timeout_of(const struct session *session)
{
	double timeout = flag_seconds("timeout", session->timeout ? session->timeout : "10");
	/* A time that is longer than this would shorten no limit. */
	return session->prints_times ? timeout / TIMES_SLOWER_THAN_ORACLE : timeout;
}

void limits_start(struct session *session)
{
	size_t count = session->plan.steps.count + 1;
	timeout_of(session);
	session->timing.own = allocate(count, sizeof(double));
	session->timing.oracle = allocate(count, sizeof(double));
	for (size_t i = 0; i < count; i++)
		session->timing.oracle[i] = UNKNOWN;
}

void limits_print_times(const struct session *session, FILE *out)
{
	/* After a write that is missing, the oracle's code may have taken another path. */
	bool *has_strayed = allocate(session->plan.steps.count + 1, sizeof *has_strayed);
	FOR_EACH (step, session->plan.steps) {
		if (step->group == EVERY_GROUP)
			continue;
		if (!is_wasm_ending(step->outcome))
			has_strayed[step->group] |= step->writes_state;
		else if (!has_strayed[step->group] || !step->reads_state)
			fprintf(out, "%" PRIu32 "\t%.0f\n", step->number,
			        session->timing.own[step->number] * 1e6);
	}
	free(has_strayed);
}

static void read_times(struct session *session)
{
	FILE *pipe = popen(session->timer, "re");
	if (!pipe)
		die_of_errno("the timer");
	char *path = format("/dev/fd/%d", fileno(pipe));
	for (struct reader in = reader_open(path); record_next(&in, 2);) {
		uint32_t number = record_number(&in, 0);
		if (number > session->plan.steps.count)
			die("the timer gives a time for no step");
		session->timing.oracle[number] = record_number(&in, 1) / 1e6;
	}
	if (pclose(pipe))
		die("the timer failed: %s", session->timer);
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

static bool is_oracle(const struct session *session)
{
	return session->advises || session->prints_times;
}

bool limits_forbid(const struct session *session, const struct step *step)
{
	const struct timing *timing = &session->timing;
	if (session->prints_times)
		return timing->hangs >= MOST_HANGS_OF_TIMER;
	return session->advises && timing->hangs &&
	       (timing->hangs >= MOST_HANGS_OF_ADVISER || has_hung(&timing->untimed, step));
}

static bool is_timed(const struct session *session, const struct step *step)
{
	return session->timing.oracle[step->number] != UNKNOWN;
}

static bool is_hurried(const struct session *session, const struct step *step)
{
	const struct timing *timing = &session->timing;
	const struct hang_tally *tally = is_timed(session, step) ? &timing->timed : &timing->untimed;
	bool is_replayed = step->outcome != OUTCOME_PENDING;
	return timing->hangs >= PATIENT_HANGS && !is_oracle(session) && !is_replayed &&
	       (tally->full_waits >= MOST_FULL_WAITS || has_hung(tally, step));
}

void limits_note_hang(struct session *session, const struct step *step)
{
	struct timing *timing = &session->timing;
	if (!timing->hangs && session->timer)
		read_times(session);
	struct hang_tally *tally = is_timed(session, step) ? &timing->timed : &timing->untimed;
	char *key = function_key(step);
	tally->full_waits += !is_hurried(session, step);
	map_set(&tally->functions, key, step);
	timing->hangs++;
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

static double limit_of(const struct session *session, const struct step *step,
                       const struct child *engine)
{
	double timeout = timeout_of(session);
	if (!is_hurried(session, step))
		return timeout;
	/* An engine that is slow to start is slow on its first call too. */
	double warming = at_most(timeout / TIMES_SLOWER_THAN_ORACLE, child_cpu_seconds(engine));
	double least = at_least(timeout / SHORT_LIMITS_PER_TIMEOUT, warming);
	double by_oracle = TIMES_SLOWER_THAN_ORACLE * session->timing.oracle[step->number];
	return at_most(timeout, at_least(least, by_oracle));
}

bool batch_await(struct batch *batch, struct child *engine)
{
	struct session *session = batch->session;
	struct patience *patience = &batch->patience;
	const struct step *step = batch_step(batch);
	if (batch->awaited != step) {
		batch->awaited = step;
		/* Once hangs are known to happen, one attempt by the processor's time is enough. */
		*patience = (struct patience){.limit = limit_of(session, step, engine),
		                              .is_second_attempt =
		                                  batch->is_second_attempt || session->timing.hangs};
		patience_restart(patience, engine);
	}
	bool has_more = child_wait_patiently(engine, patience);
	session->timing.own[step->number] = seconds_now() - patience->started;
	batch->has_used_its_time =
	    !has_more && patience->is_second_attempt &&
	    child_cpu_seconds(engine) - patience->cpu_at_start >= patience->limit;
	return has_more;
}
