#include "grade/driver-exec/steps.h"

#include "grade/driver-exec/call.h"
#include "grade/driver-exec/offer.h"
#include "lib/wasm/stand-in.h"

enum {
	/* Engines bound the instances of a store, and each memory takes gigabytes of address space. */
	MOST_NEW_INSTANCES = 1000,
	/* qemu-user 7.2 keeps 6 MB of records for each gigabyte that is reserved. */
	MOST_NEW_EMULATED_MEMORIES = 12,
};

struct builder {
	struct requests requests;
	bool *is_loaded; /* by the number of an instance of ours */
};

static bool *is_loaded(struct builder *builder, uint32_t number)
{
	const struct requests *requests = &builder->requests;
	return &builder->is_loaded[number + number_shift(requests->driver, requests->is_warm_up)];
}

static void request_load(struct builder *builder, struct offer offer, enum role role,
                         bool instantiates)
{
	struct requests *requests = &builder->requests;
	text_printf(request_add(requests, COMPILE, role), " %s", offer.path);
	if (instantiates) {
		request_add(requests, INSTANTIATE, role);
		request_add_instance(requests, offer.instance);
		FOR_EACH (link, offer.imports)
			request_add_export(requests, link->instance, link->export);
	}
	*is_loaded(builder, offer.instance) = true;
	free(offer.imports.at);
}

static void add_types_of_import(struct requests *requests, struct wasm_types types,
                                bool is_converted)
{
	struct words words = {0};
	expect_results(types, RETURNS_NUMBERS, &words);
	if (is_converted)
		request_add_types_of_words(requests, words);
	else
		request_add_types(requests, types);
	free(words.at);
}

static void request_host(struct builder *builder, const struct step *step)
{
	struct requests *requests = &builder->requests;
	const struct instance *instance = instance_of(requests->driver, step);
	const struct wasm_module *wasm = instance->module->wasm;
	struct text *line = request_add(requests, HOST, HOST_MODULE);
	request_add_instance(requests, number_of(requests->driver, HOST_MODULE, step));
	for (uint32_t i = 0; i < step->import_count; i++) {
		if (step->imports[i].export != STAND_IN)
			continue;
		const struct wasm_signature *signature = wasm_signature_of(wasm, wasm->imports.at[i].index);
		bool is_converted = instance->is_converted && instance->is_converted[i];
		text_printf(line, " %" PRIu32, i);
		add_types_of_import(requests, signature->params, is_converted);
		add_types_of_import(requests, signature->results, is_converted);
	}
	if (instance->is_converted)
		request_load(builder, offer_stand_ins(requests->driver, step), STAND_IN_MODULE, true);
}

static void request_module(struct builder *builder, const struct step *step)
{
	struct requests *requests = &builder->requests;
	const struct driver *driver = requests->driver;
	const struct instance *instance = instance_of(driver, step);
	struct offer offer = offer_module(driver, step);
	FOR_EACH (link, offer.imports) {
		bool has_table64 = link->instance == spectest_number(driver, true);
		if ((has_table64 || link->instance == SPECTEST) && !*is_loaded(builder, link->instance))
			request_load(builder, offer_spectest(driver, has_table64), SPECTEST_MODULE, true);
	}
	if (instance->module && instance->has_host)
		request_host(builder, step);
	request_load(builder, offer, SCRIPT_MODULE, links_imports(step->action));
	if (instance->module && instance->start_export != WASM_NONE) {
		struct text *line = request_add(requests, CALL, SCRIPT_MODULE);
		request_add_export(requests, step->number, instance->start_export);
		text_put(line, " - -");
	}
}

static void request_action(struct builder *builder, const struct step *step)
{
	static const enum verb endings[] = {
	    [ACTION_RESUME] = RESUME, [ACTION_ABORT] = ABORT, [ACTION_THROW] = THROW};
	const struct driver *driver = builder->requests.driver;
	if (is_wrapped(driver, step) &&
	    !*is_loaded(builder, number_of(driver, WRAPPER_MODULE, step->instance)))
		request_load(builder, offer_wrapper(driver, step->instance), WRAPPER_MODULE, true);
	/* What such a step asks depends on the memory's size, so its host makes the requests. */
	if (is_host_action(step->action))
		request_add(&builder->requests, SIZE, SCRIPT_MODULE);
	else if (ends_import(step->action))
		request_add(&builder->requests, endings[step->action], SCRIPT_MODULE);
	else
		request_call(&builder->requests, step);
}

static void request_step(struct builder *builder, const struct step *step, bool is_warm_up)
{
	builder->requests.step = step;
	builder->requests.is_warm_up = is_warm_up;
	(offers_module(step->action) ? request_module : request_action)(builder, step);
}

/* Imports end in the reverse of their order, so a call is warmed up with all that comes within it.
 */
static void request_warm_up(struct builder *builder, const struct batch *batch, size_t i)
{
	do {
		const struct step *step = batch->steps.at[i];
		if (step->action != ACTION_EFFECTS && step->action != ACTION_CHECKSUM &&
		    (step->instance || step->action == ACTION_INSTANTIATE))
			request_step(builder, step, true);
	} while (++i < batch->steps.count && batch->steps.at[i]->depth);
}

struct requests requests_for(const struct driver *driver, const struct batch *batch)
{
	struct builder builder = {{.driver = driver}, allocate(number_count(driver), 2 * sizeof(bool))};
	size_t instances = 0, memories = 0;
	for (size_t i = 0; i < batch->steps.count; i++) {
		const struct step *step = batch->steps.at[i];
		if (i >= batch->replayed && links_imports(step->action)) {
			if (instances++ == MOST_NEW_INSTANCES ||
			    (driver->is_emulated && memories >= MOST_NEW_EMULATED_MEMORIES))
				break;
			memories += instance_of(driver, step)->module->wasm->entities[KIND_MEMORY].count;
		}
		if (driver->warms_up && !step->depth)
			request_warm_up(&builder, batch, i);
		request_step(&builder, step, false);
		/* Were the driver to hold answers back, a later step's crash would pass for this one's. */
		if (step == batch->session->suspect)
			break;
	}
	free(builder.is_loaded);
	return builder.requests;
}
