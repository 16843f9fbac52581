/* The requests for stand-ins, and for filling and looking at a memory. */
#include "grade/driver-exec/driver.h"
#include "lib/wasm/stand-in.h"

uint32_t host_number(const struct plan *plan, const struct step *instance)
{
	return 2 * ((uint32_t)plan->steps.count + 1) + instance->number;
}

void request_host(struct requests *requests, const struct driver *driver, const struct plan *plan,
                  const struct step *instance)
{
	const struct wasm_module *wasm = driver->instances[instance->number].module->wasm;
	struct text *line = request_add(requests, HOST, HOST_MODULE);
	text_printf(line, " %" PRIu32, host_number(plan, instance));
	for (uint32_t i = 0; i < instance->import_count; i++) {
		if (instance->imports[i].export != STAND_IN)
			continue;
		const struct wasm_signature *signature = wasm_signature_of(wasm, wasm->imports.at[i].index);
		const struct recipe *recipe = wasm_recipe_of(wasm, i);
		text_printf(line, " %" PRIu32, i);
		add_types(requests, signature->params);
		add_types(requests, signature->results);
		text_printf(line, " %" PRIu32 ",%" PRIu32, recipe->deed, recipe->result);
		for (const struct store *each = recipe->stores; each < recipe->stores + recipe->store_count;
		     each++)
			text_printf(line, ",%" PRIu32 ",%" PRIu32 ",%" PRIu32, each->argument, each->offset,
			            each->value);
	}
}

void request_host_action(struct requests *requests, const struct plan *plan,
                         const struct step *step)
{
	struct text *line =
	    request_add(requests, step->action == ACTION_FILL ? FILL : EFFECTS, SCRIPT_MODULE);
	if (step->action == ACTION_EFFECTS)
		text_printf(line, " %" PRIu32, host_number(plan, step->instance));
	if (step->export != WASM_NONE)
		text_printf(line, " %" PRIu32 " %" PRIu32, step->instance->number, step->export);
	if (step->action == ACTION_FILL)
		text_printf(line, " %s", step->arguments);
}
