#include "grade/driver-exec/batch.h"

#include "grade/driver-exec/call.h"
#include "grade/driver-exec/host.h"
#include "grade/driver-exec/steps.h"
#include "lib/base/tool.h"
#include "lib/record/effects.h"

static const char *const role_names[] = {
    [SPECTEST_MODULE] = "the module spectest",
    [WRAPPER_MODULE] = "the wrapper that passes this call's values",
    [HOST_MODULE] = "the module that wastgate makes for the imports",
    [STAND_IN_MODULE] = "the module that passes the values of stand-ins",
};

/* Without a module of ours the step cannot be tried, nor can others that need the same wrapper. */
static void report_helper(struct batch *batch, const struct driver *driver, enum role role,
                          const char *words)
{
	const struct step *failed = batch_step(batch);
	char *detail = format("the engine does not take %s: %s", role_names[role], words);
	bool is_replayed = batch->done < batch->replayed;
	batch_suspect(batch, OUTCOME_UNSUPPORTED, detail);
	if (role == WRAPPER_MODULE && !is_replayed && failed->outcome != OUTCOME_PENDING)
		FOR_EACH (step, batch->session->plan.steps)
			if (step > failed && step->instance == failed->instance && is_wrapped(driver, step))
				step->note = note_of(OUTCOME_UNSUPPORTED, "%s", detail);
}

static void report_compilation(struct batch *batch, enum outcome outcome, const char *words)
{
	enum action action = batch_step(batch)->action;
	if (outcome == OUTCOME_RETURN && !links_imports(action))
		batch_report(batch, OUTCOME_ACCEPTED, "");
	else if (outcome == OUTCOME_REFUSED)
		batch_report(batch, action == ACTION_VALIDATE ? OUTCOME_REFUSED : OUTCOME_DECLINED,
		             *words ? words : "(the engine gave no reason)");
	else if (outcome == OUTCOME_UNSUPPORTED)
		batch_report(batch, outcome, words);
	else if (outcome != OUTCOME_RETURN)
		batch_suspect(batch, OUTCOME_COMPILER_CRASH, words);
	/* The next request would be to instantiate it. */
	batch->is_over |= outcome != OUTCOME_RETURN && links_imports(action);
}

static void report_run(struct batch *batch, const struct driver *driver, struct answer answer,
                       const char *words)
{
	const struct step *step = batch_step(batch);
	if (answer.outcome == OUTCOME_REFUSED) /* for want of room, which a new process may have */
		batch_suspect(batch, OUTCOME_DECLINED, words);
	else if (answer.outcome != OUTCOME_RETURN)
		batch_report(batch, answer.outcome, words);
	else if (step->action == ACTION_EFFECTS)
		batch_report(batch, OUTCOME_RETURN,
		             spell_effects(instance_of(driver, step)->module->wasm, answer.words, 10));
	else if (step->action == ACTION_CHECKSUM)
		batch_report(batch, OUTCOME_RETURN, answer.words);
	else if (uses_export(step->call->action))
		batch_report(batch, OUTCOME_RETURN, spell_results(driver, step->call, answer.words));
	else
		batch_report(batch, step->action == ACTION_LINK ? OUTCOME_ACCEPTED : OUTCOME_RETURN, "");
}

static bool is_followed_by_start(const struct driver *driver, const struct request *request)
{
	return request->verb == INSTANTIATE &&
	       instance_of(driver, request->step)->start_export != WASM_NONE;
}

static void report_answer(struct hosts *hosts, const struct request *request, struct answer answer)
{
	const struct driver *driver = hosts->process->driver;
	struct batch *batch = hosts->batch;
	if (answer.outcome == OUTCOME_PENDING) {
		if (!request->is_warm_up)
			batch_report(batch, OUTCOME_RETURN, answer.words);
		return;
	}
	bool is_ok = answer.outcome == OUTCOME_RETURN;
	const char *words = is_ok ? "" : tool_words(answer.words, NULL);
	if (request->verb == HOST && is_ok && !host_add(hosts, request, answer.words))
		report_helper(batch, driver, HOST_MODULE,
		              "its driver must pass the calls of imports back, and say so by 'ok relays'");
	else if (request->role != SCRIPT_MODULE && !is_ok)
		report_helper(batch, driver, request->role, words);
	else if (request->role != SCRIPT_MODULE)
		return;
	else if (request->verb == COMPILE)
		report_compilation(batch, answer.outcome, words);
	else if (!(is_ok && is_followed_by_start(driver, request)) &&
	         !(request->is_warm_up && is_wasm_ending(answer.outcome)))
		report_run(batch, driver, answer, words);
}

/* Compiling, and all that concerns a module of ours, is not on the step's clock. */
static bool runs_script_code(const struct request *request)
{
	return request->role == SCRIPT_MODULE && request->verb != COMPILE;
}

/* An engine that warms up compiles during calls. The module's other calls would wait as long. */
static void report_late_compilation(struct batch *batch)
{
	const struct step *failed = batch_step(batch);
	char *detail = format(DID_NOT_END_IN "%g s", batch->grace);
	batch_suspect(batch, OUTCOME_COMPILER_CRASH, detail);
	if (failed->outcome != OUTCOME_COMPILER_CRASH)
		return;
	FOR_EACH (step, batch->session->plan.steps)
		if (step > failed && step->action == ACTION_INVOKE && step->instance == failed->instance)
			step->note = note_of(OUTCOME_COMPILER_CRASH, "%s", detail);
}

static void report_silence(struct batch *batch, const struct process *process,
                           const struct request *request, const char *ending)
{
	if (runs_script_code(request) && !ending && batch->patience.has_used_grace) {
		report_late_compilation(batch);
		return;
	}
	if (runs_script_code(request)) {
		batch_suspect(batch, ending ? OUTCOME_CRASH : OUTCOME_HANG,
		              ending ? ending : "it did not end in time");
		return;
	}
	if (!ending)
		ending = process->patience.was_greedy
		             ? "took too much memory"
		             : format(DID_NOT_END_IN "%g s", process->patience.limit);
	if (request->role == SCRIPT_MODULE)
		batch_suspect(batch, OUTCOME_COMPILER_CRASH, ending);
	else
		report_helper(batch, process->driver, request->role, ending);
}

static bool await_answer(struct hosts *hosts, const struct requests *requests,
                         const struct request *request, struct answer *answer)
{
	if (request->role == SCRIPT_MODULE && is_host_action(request->step->action))
		return run_host_action(hosts, request, answer);
	if (ends_import(request->step->action))
		return end_import(hosts, request, answer);
	size_t number = requests->has_hosts
	                    ? process_send(hosts->process, request->verb, text_string(&request->words))
	                    : (size_t)(request - requests->list.at) + 1;
	return runs_script_code(request) ? await_with_hosts(hosts, number, answer)
	                                 : process_await(hosts->process, number, NULL, answer);
}

void run_batch_on_driver(struct batch *batch, void *engine)
{
	const struct driver *driver = engine;
	struct requests requests = requests_for(driver, batch);
	struct process process = process_start(&requests);
	struct hosts hosts = {.process = &process, .batch = batch};
	const struct request *unanswered = NULL;
	FOR_EACH (request, requests.list) {
		struct answer answer;
		/* Its step has failed at an earlier request, and the driver may be in any state. */
		if (request->step < batch_step(batch) || hosts.refusal)
			break;
		batch->grace = request->is_warm_up ? driver->compile_timeout : 0;
		if (await_answer(&hosts, &requests, request, &answer))
			report_answer(&hosts, request, answer);
		else
			unanswered = request;
		if (batch->is_over || unanswered)
			break;
		if (request->is_warm_up)
			batch->awaited = NULL; /* so that the step's clock starts again */
	}
	const char *ending = process_end(&process);
	if (unanswered)
		report_silence(batch, &process, unanswered, ending);
	hosts_free(&hosts);
	requests_free(&requests);
}
