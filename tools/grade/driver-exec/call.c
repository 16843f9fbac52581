/* Calls and reads of globals: made directly where the driver passes every type, or by a wrapper. */
#include "grade/driver-exec/answer.h"
#include "grade/driver-exec/driver.h"
#include "lib/base/record.h"

enum wrapper_style style_of(const struct driver *driver)
{
	return driver->passes[EXTERNREF] ? RETURNS_ALL : RETURNS_NUMBERS;
}

static struct instance *instance_of(const struct driver *driver, const struct step *step)
{
	return &driver->instances[step->instance->number];
}

static struct wasm_signature signature_of(const struct driver *driver, const struct step *step)
{
	return export_signature(instance_of(driver, step)->module->wasm, step->export);
}

static bool passes_all(const struct driver *driver, struct wasm_types types)
{
	for (uint32_t i = 0; i < types.count; i++)
		if (!driver->passes[types.at[i]])
			return false;
	return true;
}

static void plan_call(const struct driver *driver, struct step *step)
{
	struct instance *instance = instance_of(driver, step);
	uint32_t exports = instance->module->wasm->exports.count;
	if (step->export >= exports)
		die("step %" PRIu32 " names no export of its module", step->number);
	struct wasm_signature signature = signature_of(driver, step);
	struct words words = {0};
	enum fit fit = wrap_arguments(signature.params, step->arguments, style_of(driver), &words);
	free(words.at);

	if (fit == MISFITS) {
		step->note = note_of(OUTCOME_MISTAKE, "the arguments do not fit the function's parameters");
	} else if (fit == NEEDS_HOSTS) {
		step->note = note_of(OUTCOME_UNSUPPORTED, "the driver passes no host references");
	} else if (!passes_all(driver, signature.params) || !passes_all(driver, signature.results)) {
		if (!instance->is_wrapped) {
			instance->is_wrapped = allocate(exports, sizeof *instance->is_wrapped);
			instance->wrapper_exports = allocate(exports, sizeof *instance->wrapper_exports);
		}
		instance->is_wrapped[step->export] = true;
	}
}

void plan_calls(struct driver *driver, struct plan *plan)
{
	FOR_EACH (step, plan->steps)
		if (uses_export(step->action) && !*step->note && instance_of(driver, step)->module)
			plan_call(driver, step);
}

bool is_wrapped(const struct driver *driver, const struct step *step)
{
	if (!uses_export(step->action) || *step->note)
		return false;
	const struct instance *instance = instance_of(driver, step);
	return instance->is_wrapped && instance->is_wrapped[step->export];
}

static void add_type(struct requests *requests, size_t position, enum value_type type)
{
	text_add_byte(&requests->lines, position ? ',' : ' ');
	text_put(&requests->lines, request_types[type]);
	requests->has_externrefs |= type == EXTERNREF;
}

void add_types(struct requests *requests, struct wasm_types types)
{
	for (uint32_t i = 0; i < types.count; i++)
		add_type(requests, i, types.at[i]);
	text_put(&requests->lines, types.count ? "" : " -");
}

static void add_types_of_words(struct requests *requests, struct words words)
{
	for (size_t i = 0; i < words.count; i++)
		add_type(requests, i, words.at[i].type);
	text_put(&requests->lines, words.count ? "" : " -");
}

static void request_direct(struct requests *requests, const struct step *step,
                           struct wasm_signature signature)
{
	bool is_call = step->action == ACTION_INVOKE;
	struct text *line = request_add(requests, is_call ? CALL : GET, SCRIPT_MODULE);
	text_printf(line, " %" PRIu32 " %" PRIu32, step->instance->number, step->export);
	if (is_call)
		add_types(requests, signature.params);
	add_types(requests, signature.results);

	char *copy = duplicate(step->arguments), *rest = copy;
	struct typed_value value;
	for (char *word; (word = next_word(&rest, ' ')) && value_parse(word, &value);) {
		text_printf(line, " %" PRIu64,
		            value.type > V128 ? word_of_reference(value.bits) : value.bits.low);
		if (value.type == V128)
			text_printf(line, " %" PRIu64, value.bits.high);
	}
	free(copy);
}

void request_call(struct requests *requests, const struct driver *driver, const struct plan *plan,
                  const struct step *step)
{
	struct wasm_signature signature = signature_of(driver, step);
	if (!is_wrapped(driver, step)) {
		request_direct(requests, step, signature);
		return;
	}
	struct words arguments = {0}, results = {0};
	wrap_arguments(signature.params, step->arguments, style_of(driver), &arguments);
	expect_results(signature.results, style_of(driver), &results);
	struct text *line = request_add(requests, CALL, SCRIPT_MODULE);
	text_printf(line, " %" PRIu32 " %" PRIu32, wrapper_number(plan, step->instance),
	            instance_of(driver, step)->wrapper_exports[step->export]);
	add_types_of_words(requests, arguments);
	add_types_of_words(requests, results);
	FOR_EACH (argument, arguments)
		text_printf(line, " %" PRIu64, argument->bits);
	free(arguments.at);
	free(results.at);
}

static char *spell_direct(struct wasm_types results, const struct word *words)
{
	struct text out = {0};
	text_clear(&out);
	for (uint32_t i = 0; i < results.count; i++) {
		struct typed_value value = {results.at[i], {words++->bits, 0}};
		if (value.type == V128)
			value.bits.high = words++->bits;
		if (value.type > V128)
			value.bits = reference_of_word(value.type, value.bits.low);
		text_put(&out, i ? " " : "");
		value_spell(&out, value);
	}
	return out.data;
}

char *spell_results(const struct driver *driver, const struct step *step, char *numbers)
{
	struct wasm_types results = signature_of(driver, step).results;
	bool wrapped = is_wrapped(driver, step);
	/* A direct call gives as many words as the plainest wrapper. */
	struct words words = {0};
	expect_results(results, wrapped ? style_of(driver) : RETURNS_NUMBERS, &words);
	answer_numbers(numbers, &words);
	char *values = wrapped ? unwrap_results(results, style_of(driver), words.at)
	                       : spell_direct(results, words.at);
	free(words.at);
	return values;
}
