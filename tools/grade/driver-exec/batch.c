/* Puts a batch of steps to the driver as requests, and turns its answers into outcomes. */
#include "grade/driver-exec/life.h"
#include "lib/base/tool.h"
#include "lib/record/effects.h"

/* Engines bound the instances of a store, and each memory takes gigabytes of address space. */
enum { MOST_NEW_INSTANCES = 1000 };

struct asking {
	const struct driver *driver;
	const struct plan *plan;
	struct requests requests;
	bool *is_loaded; /* by the number of an instance of ours */
};

static void request_load(struct asking *asking, struct offer offer, enum subject subject,
                         bool instantiates)
{
	text_printf(request_add(&asking->requests, COMPILE, subject), " %s", offer.path);
	if (instantiates) {
		struct text *line = request_add(&asking->requests, INSTANTIATE, subject);
		text_printf(line, " %" PRIu32, offer.instance);
		FOR_EACH (link, offer.imports)
			text_printf(line, " %" PRIu32 " %" PRIu32, link->instance, link->export);
	}
	asking->is_loaded[offer.instance] = true;
	free(offer.imports.at);
}

static void request_module(struct asking *asking, const struct step *step)
{
	const struct plan *plan = asking->plan;
	struct offer offer = offer_module(asking->driver, plan, step);
	FOR_EACH (link, offer.imports) {
		bool has_table64 = link->instance == spectest_number(plan, true);
		if ((has_table64 || link->instance == SPECTEST) && !asking->is_loaded[link->instance])
			request_load(asking, offer_spectest(asking->driver, plan, has_table64), SPECTEST_MODULE,
			             true);
	}
	if (asking->driver->instances[step->number].has_host && links_imports(step->action))
		request_host(&asking->requests, asking->driver, plan, step);
	request_load(asking, offer, SCRIPT_MODULE, links_imports(step->action));
}

static void request_action(struct asking *asking, const struct step *step)
{
	const struct driver *driver = asking->driver;
	if (is_wrapped(driver, step) &&
	    !asking->is_loaded[wrapper_number(asking->plan, step->instance)])
		request_load(asking, offer_wrapper(driver, asking->plan, step->instance), WRAPPER_MODULE,
		             true);
	if (is_host_action(step->action))
		request_host_action(&asking->requests, asking->plan, step);
	else
		request_call(&asking->requests, driver, asking->plan, step);
}

static struct requests requests_for(const struct driver *driver, const struct batch *batch)
{
	const struct plan *plan = &batch->session->plan;
	struct asking asking = {driver, plan, requests_begin(),
	                        allocate(2 * plan->steps.count + 2, sizeof(bool))};
	for (size_t i = 0, instances = 0; i < batch->steps.count && instances < MOST_NEW_INSTANCES;
	     i++) {
		const struct step *step = batch->steps.at[i];
		(offers_module(step->action) ? request_module : request_action)(&asking, step);
		instances += i >= batch->replayed && links_imports(step->action);
		/* Were the driver to hold answers back, a later step's crash would pass for this one's. */
		if (step == batch->session->suspect)
			break;
	}
	free(asking.is_loaded);
	return asking.requests;
}

static const char *const subject_names[] = {
    [SPECTEST_MODULE] = "the module spectest",
    [WRAPPER_MODULE] = "the wrapper that passes this call's values",
    [HOST_MODULE] = "a host of ours",
};

/* Without a module of ours the step cannot be tried, nor can others that need the same wrapper. */
static void report_helper(struct batch *batch, const struct driver *driver, enum subject subject,
                          const char *words)
{
	const struct step *failed = batch_step(batch);
	char *detail = format("the engine does not take %s: %s", subject_names[subject], words);
	bool is_replayed = batch->done < batch->replayed;
	batch_suspect(batch, OUTCOME_UNSUPPORTED, detail);
	if (subject == WRAPPER_MODULE && !is_replayed && failed->outcome != OUTCOME_PENDING)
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
		             spell_effects(driver->instances[step->instance->number].module->wasm,
		                           answer.words, 10));
	else if (uses_export(step->action))
		batch_report(batch, OUTCOME_RETURN, spell_results(driver, step, answer.words));
	else
		batch_report(batch, step->action == ACTION_LINK ? OUTCOME_ACCEPTED : OUTCOME_RETURN, "");
}

static void report_answer(struct batch *batch, const struct driver *driver, struct request request,
                          struct answer answer)
{
	const char *words = answer.outcome == OUTCOME_RETURN ? "" : tool_words(answer.words, "\n\n");
	if (request.subject != SCRIPT_MODULE && answer.outcome != OUTCOME_RETURN)
		report_helper(batch, driver, request.subject, words);
	else if (request.subject == SCRIPT_MODULE && request.verb == COMPILE)
		report_compilation(batch, answer.outcome, words);
	else if (request.subject == SCRIPT_MODULE)
		report_run(batch, driver, answer, words);
}

/* Compiling, and all that concerns a module of ours, is not on the step's clock. */
static bool runs_script_code(struct request request)
{
	return request.subject == SCRIPT_MODULE && request.verb != COMPILE;
}

static void report_silence(struct batch *batch, const struct driver *driver, struct request request,
                           const struct life *life, const char *ending)
{
	if (runs_script_code(request)) {
		batch_suspect(batch, ending ? OUTCOME_CRASH : OUTCOME_HANG,
		              ending ? ending : "it did not end in time");
		return;
	}
	if (!ending)
		ending = life->patience.was_greedy ? "took too much memory"
		                                   : format("did not end in %g s", life->patience.limit);
	if (request.subject == SCRIPT_MODULE)
		batch_suspect(batch, OUTCOME_COMPILER_CRASH, ending);
	else
		report_helper(batch, driver, request.subject, ending);
}

void run_batch_on_driver(struct batch *batch, void *context)
{
	const struct driver *driver = context;
	struct requests requests = requests_for(driver, batch);
	struct life life = life_begin(driver, &requests);
	const struct request *unanswered = NULL;
	FOR_EACH (request, requests.list) {
		struct answer answer;
		if (runs_script_code(*request) ? await_run(&life, batch, &answer)
		                               : await_compilation(&life, driver->compile_timeout, &answer))
			report_answer(batch, driver, *request, answer);
		else
			unanswered = request;
		if (batch->is_over || unanswered)
			break;
	}
	const char *ending = life_end(&life);
	if (unanswered)
		report_silence(batch, driver, *unanswered, &life, ending);
	requests_free(&requests);
}
