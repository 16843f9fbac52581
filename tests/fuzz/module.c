/* A binary module, which is read, typed, instrumented and written. What is written must read back.
 */
#include "fuzz.h"
#include "lib/wasm/host/names.h"
#include "lib/wasm/instrument/instrument.h"

void fuzz(struct bytes input)
{
	struct wasm_module *module = module_read(input);
	if (!module)
		return;
	wasm_effects(module);
	free(function_names(module));
	proposals_used_by(module);
	struct probes probes = {.refused_grows = 1,
	                        .nan_pattern = NANS_ALL_SET,
	                        .is_shallow = true,
	                        .tears_stores = true,
	                        .budget = 9,
	                        .fuel = 9,
	                        .marks_blocks = true,
	                        .hides_pages = true,
	                        .notes_open_results = true,
	                        .most_traced = 9};
	instrument(module, probes, NULL);
	struct text written = module_write(module);
	if (!module_read(text_bytes(&written)))
		abort();
}
