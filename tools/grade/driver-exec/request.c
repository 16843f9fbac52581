#include "grade/driver-exec/request.h"

uint32_t number_shift(const struct driver *driver, bool is_warm_up)
{
	return is_warm_up ? number_count(driver) : 0;
}

static struct text *last_words(struct requests *requests)
{
	return &requests->list.at[requests->list.count - 1].words;
}

/* The standard C API has neither these nor externrefs, so a driver takes its other API for both. */
static bool has_shared_memory(const struct driver *driver, const struct step *step)
{
	const struct wasm_module *wasm = instance_of(driver, step)->module->wasm;
	return wasm->entities[KIND_MEMORY].count && wasm_entity(wasm, KIND_MEMORY, 0)->is_shared;
}

struct text *request_add(struct requests *requests, enum verb verb, enum role role)
{
	APPEND(requests->list, (struct request){verb, role, requests->step, requests->is_warm_up, {0}});
	requests->has_hosts |= verb == HOST;
	requests->has_externrefs |= verb == HOST && requests->driver->passes[EXTERNREF] &&
	                            has_shared_memory(requests->driver, requests->step);
	return last_words(requests);
}

void request_add_instance(struct requests *requests, uint32_t number)
{
	text_printf(last_words(requests), " %" PRIu32,
	            number + number_shift(requests->driver, requests->is_warm_up));
}

void request_add_export(struct requests *requests, uint32_t instance, uint32_t export)
{
	request_add_instance(requests, instance);
	text_printf(last_words(requests), " %" PRIu32, export);
}

static void add_type(struct requests *requests, size_t position, enum value_type type)
{
	text_add_byte(last_words(requests), position ? ',' : ' ');
	text_put(last_words(requests), request_types[type]);
	requests->has_externrefs |= type == EXTERNREF;
}

void request_add_types(struct requests *requests, struct wasm_types types)
{
	for (uint32_t i = 0; i < types.count; i++)
		add_type(requests, i, types.at[i]);
	text_put(last_words(requests), types.count ? "" : " -");
}

void request_add_types_of_words(struct requests *requests, struct words words)
{
	for (size_t i = 0; i < words.count; i++)
		add_type(requests, i, words.at[i].type);
	text_put(last_words(requests), words.count ? "" : " -");
}

void requests_free(struct requests *requests)
{
	FOR_EACH (request, requests->list)
		free(request->words.data);
	free(requests->list.at);
}

void put_numbers(struct text *line, struct typed_value value)
{
	text_printf(line, " %" PRIu64, value.bits.low);
	if (value.type == V128)
		text_printf(line, " %" PRIu64, value.bits.high);
}
