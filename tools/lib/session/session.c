#include "lib/session/session.h"

#include "lib/record/import-call.h"
#include "lib/record/trap.h"

/* Each costs a new engine and a replay, so code that crashes now and then would never end. */
enum { MOST_UNREPEATED = 8 };

static bool settle(struct step *step, enum outcome outcome, const char *detail)
{
	step->outcome = outcome;
	step->detail = detail;
	return true;
}

static bool settle_by_note(struct step *step)
{
	return *step->note && settle(step, note_outcome(step->note), note_reason(step->note));
}

static bool is_absent(const struct step *instance)
{
	return instance && instance->outcome != OUTCOME_PENDING &&
	       (instance->outcome != OUTCOME_RETURN || instance->is_lost);
}

static bool inherit(struct step *step, const struct step *instance)
{
	step->origin = instance->origin ? instance->origin : instance;
	if (is_untried(instance->outcome))
		return settle(step, instance->outcome, instance->detail);
	return settle(step, OUTCOME_SKIPPED, "it could not be instantiated");
}

static bool settle_by_compiler(const struct session *session, struct step *step)
{
	if (step->action == ACTION_LINK)
		return settle(step, OUTCOME_SKIPPED, "matching imports is left to the embedder");
	const struct compiled *compiled = plan_compiled(&session->plan, step->module, WASM_NONE);
	if (!compiled)
		die("no record says what the compiler made of module %s", step->module);
	bool is_refusal = compiled->outcome == OUTCOME_DECLINED && step->action == ACTION_VALIDATE;
	if (compiled->outcome == OUTCOME_ACCEPTED && step->action == ACTION_INSTANTIATE)
		return false;
	return settle(step, is_refusal ? OUTCOME_REFUSED : compiled->outcome, compiled->words);
}

static bool settle_module(const struct session *session, struct step *step)
{
	if (step->action == ACTION_VALIDATE && !session->validates && !session->loads_modules)
		return settle(step, OUTCOME_SKIPPED, "this compiler does not validate");
	if (*step->module && !session->loads_modules && settle_by_compiler(session, step))
		return true;
	for (uint32_t i = 0; i < step->import_count; i++)
		if (is_absent(step->imports[i].provider))
			return inherit(step, step->imports[i].provider);
	return settle_by_note(step);
}

static bool settle_action(const struct session *session, struct step *step)
{
	if (is_absent(step->instance)) {
		inherit(step, step->instance);
		/* A function's own reason says more than "nothing could be compiled". */
		const struct compiled *own =
		    plan_compiled(&session->plan, step->instance->module, step->function);
		if (own && step->function != WASM_NONE && step->outcome == OUTCOME_DECLINED)
			step->detail = own->words;
		return true;
	}
	if (step->instance && step->instance->outcome == OUTCOME_PENDING)
		return false;
	return settle_by_note(step) ||
	       (step->action == ACTION_REGISTER && settle(step, OUTCOME_ACCEPTED, ""));
}

static bool settle_without_engine(const struct session *session, struct step *step)
{
	if (session->departure && step > session->departure)
		return settle(step, OUTCOME_SKIPPED, HAS_LEFT_RECORDING);
	if (offers_module(step->action) ? settle_module(session, step) : settle_action(session, step))
		return true;
	return step->action == ACTION_INVOKE && limits_forbid(&session->limits, step) &&
	       settle(step, OUTCOME_UNSUPPORTED, "the oracle has hung too often to try it");
}

/* The later steps of a recording take for granted that this one ran, and how many imports wait. */
static void note_any_departure(struct session *session, const struct step *step)
{
	bool is_followed = step->action == ACTION_REGISTER
	                       ? step->outcome == OUTCOME_ACCEPTED
	                       : is_wasm_ending(step->outcome) && !step->is_lost &&
	                             is_import_call(step->detail) == step->stops_at_import;
	if (step->is_recorded && !is_followed && (!session->departure || step < session->departure))
		session->departure = step;
}

/* Whether the step has an outcome, which it is given here if it needs no engine. */
static bool is_settled(struct session *session, struct step *step)
{
	if (step->outcome != OUTCOME_PENDING)
		return true;
	if (!settle_without_engine(session, step))
		return false;
	note_any_departure(session, step);
	return true;
}

static bool needs_engine(const struct step *step)
{
	return step->outcome == OUTCOME_PENDING && !*step->note && step->action != ACTION_REGISTER;
}

bool is_isolated(const struct session *session, const struct step *step)
{
	return session->isolates && step->is_assertion && step->action == ACTION_INVOKE &&
	       !step->is_recorded;
}

static bool leaves_state(const struct session *session, const struct step *step)
{
	return step->action == ACTION_INSTANTIATE ||
	       (step->writes_state && !is_isolated(session, step));
}

static bool is_unreliable(const struct session *session)
{
	return session->unrepeated >= MOST_UNREPEATED;
}

static void add_replay(struct batch *batch, struct step *first)
{
	const struct plan *plan = &batch->session->plan;
	bool *is_used = allocate(plan->steps.count + 1, sizeof *is_used);
	for (struct step *step = first; step < plan->steps.at + plan->steps.count; step++)
		if (step->group != EVERY_GROUP && needs_engine(step))
			is_used[step->group] = true;
	for (struct step *step = plan->steps.at; step < first; step++) {
		if (!ended_cleanly(step->outcome) || step->is_lost || step->group == EVERY_GROUP ||
		    !is_used[step->group] || !leaves_state(batch->session, step))
			continue;
		if (is_unreliable(batch->session) && step->action == ACTION_INVOKE && !step->is_recorded)
			step->is_lost = true;
		else
			APPEND(batch->steps, step);
	}
	batch->replayed = batch->steps.count;
	free(is_used);
}

static void run_batch(struct session *session, struct step *first)
{
	struct batch batch = {.session = session};
	add_replay(&batch, first);
	/* Instantiations are taken to succeed; one that does not ends the batch. */
	for (struct step *step = first; step < session->plan.steps.at + session->plan.steps.count;
	     step++) {
		if (is_settled(session, step) || !needs_engine(step))
			continue;
		APPEND(batch.steps, step);
		if (is_isolated(session, step) && step->writes_state && !session->engine_forks)
			break;
	}
	session->run(&batch, session->engine);
	free(batch.steps.at);
}

/* The step did not end cleanly, and the engine may hold a part of what it did. */
static bool has_left_debris(const struct session *session, const struct step *step)
{
	if (ended_cleanly(step->outcome) || (is_isolated(session, step) && session->engine_forks))
		return false;
	if (crashed_or_hung(step->outcome))
		return true;
	if (!step->writes_state)
		return false;
	if (!step->instance)
		return step->import_count;
	const struct compiled *own =
	    plan_compiled(&session->plan, step->instance->module, step->function);
	return !own || own->outcome == OUTCOME_ACCEPTED;
}

bool batch_await(struct batch *batch, struct child *engine)
{
	struct limits *limits = &batch->session->limits;
	struct patience *patience = &batch->patience;
	const struct step *step = batch_step(batch);
	if (batch->awaited != step) {
		batch->awaited = step;
		*patience = (struct patience){.limit = limits_seconds_for(limits, step, engine),
		                              .counts_cpu_time = true,
		                              .grace = batch->grace};
		patience_restart(patience, engine);
	}
	bool has_more = child_wait_patiently(engine, patience);
	limits->own_seconds[step->number] = seconds_now() - patience->started;
	batch->has_used_its_time =
	    !has_more && child_cpu_seconds(engine) - patience->cpu_at_start >= patience->limit;
	return has_more;
}

static bool stops_engine(enum outcome outcome)
{
	return crashed_or_hung(outcome) || outcome == OUTCOME_COMPILER_CRASH;
}

/* A hang that did not use its time on the processor may be the doing of a busy machine. */
static void note_stop(struct batch *batch, enum outcome outcome, const char *detail)
{
	struct step *step = batch_step(batch);
	if (stops_engine(outcome) && (outcome != OUTCOME_HANG || batch->has_used_its_time))
		step->first_attempt = format("%s %s", outcome_names[outcome], detail);
}

static void report_replay(struct batch *batch, enum outcome outcome, const char *detail)
{
	struct step *step = batch_step(batch);
	if (outcome != step->outcome && stops_engine(outcome)) {
		note_stop(batch, outcome, detail);
		batch->session->unrepeated++;
		note_transient();
	}
	step->is_lost = batch->is_over = outcome != step->outcome;
	note_any_departure(batch->session, step);
	batch->done++;
}

void batch_report(struct batch *batch, enum outcome outcome, const char *detail)
{
	struct session *session = batch->session;
	struct step *step = batch_step(batch);
	if (session->suspect == step) {
		session->suspect = NULL;
		if (step->first_attempt && !stops_engine(outcome)) {
			session->unrepeated++;
			note_transient();
		}
	}
	if (batch->done < batch->replayed) {
		report_replay(batch, outcome, detail);
		return;
	}
	if (stops_engine(outcome))
		step->first_attempt = NULL;
	if (outcome == OUTCOME_HANG)
		limits_note_hang(&session->limits, step);
	/* Engines have words of their own for these, and are given imports that the plan has found. */
	if (outcome == OUTCOME_UNLINKABLE && step->action == ACTION_LINK)
		detail = step->has_unknown_import ? UNKNOWN_IMPORT : INCOMPATIBLE_IMPORT;
	settle(step, outcome, detail);
	note_any_departure(session, step);
	batch->done++;
	batch->is_over = session->departure == step || has_left_debris(session, step) ||
	                 (step->is_needed && is_absent(step)) || batch->done == batch->steps.count;
}

static bool gets_second_attempt(const struct batch *batch, enum outcome outcome)
{
	const struct session *session = batch->session;
	if (batch_step(batch)->was_retried || (stops_engine(outcome) && is_unreliable(session)))
		return false;
	/* Once hangs are known to happen, one attempt that has had its time is enough. */
	return outcome != OUTCOME_HANG || !batch->has_used_its_time ||
	       !(session->limits.hangs || session->screens);
}

void batch_suspect(struct batch *batch, enum outcome outcome, const char *detail)
{
	if (gets_second_attempt(batch, outcome)) {
		note_stop(batch, outcome, detail);
		batch_step(batch)->was_retried = true;
		batch->session->suspect = batch_step(batch);
	} else {
		batch_report(batch, outcome, detail);
	}
	batch->is_over = true;
}

static void leave_out_unneeded(struct session *session)
{
	if (session->only > session->plan.steps.count)
		die("there is no step %" PRIu32, session->only);
	const struct step *wanted = &session->plan.steps.at[session->only - 1];
	FOR_EACH (step, session->plan.steps)
		if (step > wanted ||
		    (step < wanted && (step->group != wanted->group || !leaves_state(session, step))))
			settle(step, OUTCOME_SKIPPED, "");
}

void session_run(struct session *session)
{
	limits_start(&session->limits, &session->plan);
	if (session->only)
		leave_out_unneeded(session);
	FOR_EACH (step, session->plan.steps)
		while (!is_settled(session, step))
			run_batch(session, step);
}
