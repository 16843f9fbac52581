/* The report of a comparison, as text. */
#include "lib/silicon/comparison.h"

static json_int_t number_at(const json_t *object, const char *key)
{
	return json_integer_value(json_object_get(object, key));
}

static void describe_side(struct text *out, const char *title, const json_t *side)
{
	const json_t *engine = json_object_get(side, "engine");
	const char *name = string_at(engine, "name");
	if (!*name)
		name = string_at(engine, "reference_source");
	text_printf(out, "%-9s %s\n", title, *name ? name : string_at(side, "path"));
	if (*string_at(engine, "qemu_sha256"))
		text_printf(out, "build     sha256 %s\n", string_at(engine, "qemu_sha256"));
	if (*string_at(engine, "note"))
		text_printf(out, "note      %s\n", string_at(engine, "note"));
}

static void describe_example(struct text *out, const json_t *example)
{
	const char *name;
	json_t *value, *inputs = json_object_get(example, "inputs");
	if (json_object_size(inputs)) {
		text_put(out, "      operands");
		json_object_foreach (inputs, name, value)
			if (json_is_string(value))
				text_printf(out, " %s=%s", name, json_string_value(value));
		text_put(out, "\n");
	}
	text_printf(out, "      silicon  %s\n      emulator %s\n", string_at(example, "reference"),
	            string_at(example, "sut"));
}

static void describe_form(struct text *out, const char *name, const json_t *form)
{
	const char *code = string_at(form, "asm"), *outputs;
	text_printf(out, "  %s", name);
	if (*code && !same(code, name))
		text_printf(out, ": %s", code);
	text_put(out, "\n");
	json_t *way;
	json_object_foreach (json_object_get(form, "differs_in"), outputs, way) {
		json_int_t cases = number_at(way, "cases");
		text_printf(out, "    %lld %s in %s%s\n", cases, cases == 1 ? "differs" : "differ", outputs,
		            cases == 1 ? ":" : ", such as:");
		describe_example(out, json_object_get(way, "example"));
	}
}

void describe_report(struct text *out, const json_t *report)
{
	describe_side(out, "emulator", json_object_get(report, "sut"));
	describe_side(out, "silicon", json_object_get(report, "reference"));
	text_printf(out, "manifest  sha256 %s\n", string_at(report, "corpus_manifest_sha256"));

	const char *name;
	json_t *value;
	json_object_foreach (json_object_get(report, "divergent_forms"), name, value)
		describe_form(out, name, value);
	json_int_t not_compared = 0;
	json_object_foreach (json_object_get(report, "not_compared"), name, value) {
		text_printf(out, "NOT COMPARED: %lld, since %s\n", json_integer_value(value), name);
		not_compared += json_integer_value(value);
	}

	const json_t *counts = json_object_get(report, "counts");
	json_int_t tests = number_at(counts, "non_seed");
	json_int_t diverged = number_at(counts, "non_seed_divergences");
	text_printf(out, "%s: of %lld tests, %lld match and %lld diverge; the control was %s\n",
	            string_at(report, "verdict"), tests, tests - diverged - not_compared, diverged,
	            number_at(counts, "seed_detected") ? "detected" : "NOT DETECTED");
}
