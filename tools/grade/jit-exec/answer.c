#include "grade/jit-exec/answer.h"

#include "lib/base/record.h"
#include "lib/record/effects.h"
#include "lib/record/import-call.h"
#include "lib/record/value.h"
#include "lib/wasm/host/encode.h"

#include <ctype.h>

bool answer_read(char *line, uint32_t nonce, size_t position, struct answer *answer)
{
	char *start = NULL, *end = line + strlen(line);
	for (char *mark = line; (mark = strstr(mark, REPORT_MARK)); mark++)
		start = mark + strlen(REPORT_MARK);
	if (!start || end - start <= CHECKSUM_DIGITS)
		return false;
	end -= CHECKSUM_DIGITS;
	uint32_t checksum = checksum_add(nonce, (uint32_t)position);
	for (const char *at = start; at < end; at++)
		checksum = checksum_add(checksum, (uint8_t)*at);
	for (uint32_t i = 0; i < CHECKSUM_DIGITS; i++)
		if (end[i] != checksum_digit(checksum, i))
			return false;
	*end = '\0';
	*answer = (struct answer){(uint32_t)(*start - FIRST_REPORT_LETTER), start + 1};
	return answer->report < REPORTS;
}

static struct value next_bits(char **text)
{
	struct value bits = {strtoull(*text, text, 16), 0};
	if (**text == '/')
		bits.high = strtoull(*text + 1, text, 16);
	return bits;
}

static char *spell_values(char *bits, const char *types)
{
	struct text values = {0};
	for (; *types; types += strcspn(types, " "), types += *types == ' ') {
		struct typed_value value = {.bits = next_bits(&bits)};
		while (!after(types, type_name(value.type)) && value.type < ANYREF)
			value.type++;
		text_put(&values, values.size ? " " : "");
		value_spell(&values, value);
	}
	return values.data ? values.data : "";
}

static const struct compiled *skip_of(const struct plan *plan, const struct step *instance,
                                      const char *index)
{
	uint64_t function;
	bool is_index = instance && parse_number(index, &function) && function < WASM_NONE;
	return is_index ? plan_compiled(plan, instance->module, (uint32_t)function) : NULL;
}

/* A symbol that ends in the index of a skipped function is that function. */
static void report_missing_symbol(struct batch *batch, const struct image *image,
                                  const char *address)
{
	const struct image_symbol *symbol = image_symbol_at(image, strtoull(address, NULL, 16));
	if (!symbol || symbol->size) {
		batch_report(batch, OUTCOME_CRASH, "an access to forbidden memory");
		return;
	}
	char *name;
	const struct plan *plan = &batch->session->plan;
	const struct step *instance = plan_instance(plan, strtoull(symbol->name, &name, 10));
	const char *index = name + strlen(name);
	while (index > name && isdigit((uint8_t)index[-1]))
		index--;
	const struct compiled *skip = skip_of(plan, instance, index);
	if (skip)
		batch_report(batch, skip->outcome, skip->words);
	else
		batch_report(batch, OUTCOME_UNSUPPORTED,
		             format("the code needs '%s', which the adapter lacks",
		                    escape(bytes_of(name + (*name == '.')))));
}

static const struct wasm_module *module_of(const struct step *instance, const char *folder)
{
	static struct map modules;
	if (!map_get(&modules, instance->module))
		map_set(&modules, instance->module, load_module(folder, instance->module, NULL));
	return map_get(&modules, instance->module);
}

static char *spell_return(const struct step *step, char *text, const char *folder)
{
	return step->action == ACTION_EFFECTS
	           ? spell_effects(module_of(step->instance, folder), text, 16)
	           : spell_values(text, step->result_types);
}

static char *spell_import(const struct plan *plan, char *text, const char *folder)
{
	const struct step *importer = plan_instance(plan, next_bits(&text).low);
	const struct wasm_module *module =
	    importer && *importer->module ? module_of(importer, folder) : NULL;
	if (!module)
		die("the runner names an instance that it was not given");
	uint64_t import = next_bits(&text).low;
	uint32_t count = signature_of_import(module, import)->params.count;
	struct value arguments[count + 1];
	for (uint32_t i = 0; i < count; i++)
		arguments[i] = next_bits(&text);
	return spell_import_call(module, (uint32_t)import, arguments);
}

void answer_apply(struct answer answer, struct batch *batch, const struct job_sources *sources)
{
	struct step *step = batch_step(batch);
	const struct compiled *skip;
	switch (answer.report) {
	case OUTCOME_RETURN:
		batch_report(batch, OUTCOME_RETURN, spell_return(step, answer.text, sources->modules));
		break;
	case REPORT_IMPORT:
		batch_report(batch, OUTCOME_RETURN,
		             spell_import(&batch->session->plan, answer.text, sources->modules));
		break;
	case REPORT_REGISTERS:
		step->place = escape(bytes_of(answer.text));
		break;
	case REPORT_TRY_AFRESH:
		batch_suspect(batch, OUTCOME_UNSUPPORTED, escape(bytes_of(answer.text)));
		break;
	case REPORT_NO_CODE:
		skip = skip_of(&batch->session->plan, step->instance ? step->instance : step, answer.text);
		batch_report(batch, OUTCOME_DECLINED,
		             skip ? skip->words : "the compiler emitted no code for the function");
		break;
	case REPORT_MISSING_SYMBOL:
		report_missing_symbol(batch, &sources->image, answer.text);
		break;
	default:
		batch_report(batch, (enum outcome)answer.report, escape(bytes_of(answer.text)));
	}
}
