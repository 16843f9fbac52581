/*
 * Takes an engine through a plan, so that every step has an outcome whatever the engine does. It
 * passes outcomes on to the steps that inherit them, restores state by replay when the engine must
 * start afresh, and notes which results rest on state that is in doubt.
 *
 * The state that a step sees is always that of the earlier steps which ended cleanly, and of no
 * others. So an oracle can be given the very same history.
 */
#pragma once

#include "lib/session/limits.h"

#define HAS_LEFT_RECORDING "the replay has left the recording"

/* The steps for one life of the engine. The first `replayed` have run before. */
struct batch {
	LIST(struct step *) steps;
	size_t replayed, done;
	bool is_over;
	struct session *session;

	const struct step *awaited;
	double grace;             /* seconds for which it may wait on a compiler's threads */
	struct patience patience; /* with that step */
	bool has_used_its_time;   /* on the processor, so a busy machine is no excuse */
};

struct session {
	struct plan plan;
	/* Runs steps in order, reporting each, for as long as it can and the batch is not over. */
	void (*run)(struct batch *batch, void *engine);
	void *engine;
	bool loads_modules; /* it is offered every module itself; no compiler comes first */
	bool validates;     /* the compiler claims to refuse invalid modules */
	bool engine_forks;
	uint32_t only; /* run just what this step needs; 0 for all */

	bool isolates, screens;
	struct limits limits;

	const struct step *suspect;   /* it has stopped the engine, and is to have a second attempt */
	uint32_t unrepeated;          /* crashes and hangs that a second attempt did not have */
	const struct step *departure; /* the first after which a recording cannot be followed */
};

/* Rows for parse_flags, and their help, for every filter that runs a session. */
/* clang-format off */
#define SESSION_FLAGS(session)                                                                     \
	{"isolate", NULL, &(session).isolates}, {"screen", NULL, &(session).screens},                  \
	{"timeout", &(session).limits.timeout, NULL}, {"timer", &(session).limits.timer, NULL},        \
	{"advise", NULL, &(session).limits.advises}, {"times", NULL, &(session).limits.prints_times}
/* clang-format on */
#define SESSION_USAGE                                                                              \
	"  --isolate            undo what each assertion changes\n"                                    \
	"  --screen             try a hang only once, since what fails will be run again\n"            \
	"  --timeout SECONDS    for one step (10)\n"                                                   \
	"  --timer COMMAND      is run after a hang, to print an oracle's --times for the plan\n"      \
	"  --advise             act as a second opinion, which gives up after a few hangs\n"           \
	"  --times              make the result of each step that ends its time in microseconds\n"

static inline struct step *batch_step(const struct batch *batch)
{
	return batch->steps.at[batch->done];
}

/* Each concerns batch_step. */

/* Waits for more from the engine, as child_wait does. False when the step's time is up. */
bool batch_await(struct batch *batch, struct child *engine);
/* These two keep the detail. */
void batch_report(struct batch *batch, enum outcome outcome, const char *detail);
/* The engine has stopped. The step may get a second attempt, in a new one. */
void batch_suspect(struct batch *batch, enum outcome outcome, const char *detail);

bool is_isolated(const struct session *session, const struct step *step);
void session_run(struct session *session);
/* Raw results. */
void session_print(const struct session *session, FILE *out);
