#include "grade/driver-exec/call.h"

#include "grade/driver-exec/answer.h"
#include "lib/base/record.h"

static struct wasm_signature signature_of(const struct driver *driver, const struct step *step)
{
	return export_signature(instance_of(driver, step)->module->wasm, step->export);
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

static void request_direct(struct requests *requests, const struct step *step,
                           struct wasm_signature signature)
{
	bool is_call = step->action == ACTION_INVOKE;
	struct text *line = request_add(requests, is_call ? CALL : GET, SCRIPT_MODULE);
	request_add_export(requests, step->instance->number, step->export);
	if (is_call)
		request_add_types(requests, signature.params);
	request_add_types(requests, signature.results);

	char *copy = duplicate(step->arguments), *rest = copy;
	struct typed_value value;
	for (char *word; (word = next_word(&rest, ' ')) && value_parse(word, &value);) {
		if (value.type > V128)
			value.bits.low = word_of_reference(value.bits);
		put_numbers(line, value);
	}
	free(copy);
}

static void request_wrapped(struct requests *requests, const struct step *step,
                            struct wasm_signature signature)
{
	const struct driver *driver = requests->driver;
	struct words arguments = {0}, results = {0};
	wrap_arguments(signature.params, step->arguments, style_of(driver), &arguments);
	expect_results(signature.results, style_of(driver), &results);
	struct text *line = request_add(requests, CALL, SCRIPT_MODULE);
	request_add_export(requests, number_of(driver, WRAPPER_MODULE, step->instance),
	                   instance_of(driver, step)->wrapper_exports[step->export]);
	request_add_types_of_words(requests, arguments);
	request_add_types_of_words(requests, results);
	FOR_EACH (argument, arguments)
		text_printf(line, " %" PRIu64, argument->bits);
	free(arguments.at);
	free(results.at);
}

void request_call(struct requests *requests, const struct step *step)
{
	(is_wrapped(requests->driver, step) ? request_wrapped : request_direct)(
	    requests, step, signature_of(requests->driver, step));
}

static char *spell_direct(struct wasm_types results, char **numbers)
{
	struct text out = {0};
	text_clear(&out);
	FOR_EACH (type, results) {
		struct typed_value value = {*type, next_value(numbers, *type)};
		if (value.type > V128)
			value.bits = reference_of_word(value.type, value.bits.low);
		text_put(&out, type > results.at ? " " : "");
		value_spell(&out, value);
	}
	return out.data;
}

static char *spell_wrapped(struct wasm_types results, enum wrapper_style style, char **numbers)
{
	struct words words = {0};
	expect_results(results, style, &words);
	FOR_EACH (word, words)
		word->bits = next_number(numbers);
	char *values = unwrap_results(results, style, words.at);
	free(words.at);
	return values;
}

char *spell_results(const struct driver *driver, const struct step *step, char *numbers)
{
	struct wasm_types results = signature_of(driver, step).results;
	char *values = is_wrapped(driver, step) ? spell_wrapped(results, style_of(driver), &numbers)
	                                        : spell_direct(results, &numbers);
	end_of_numbers(numbers);
	return values;
}
