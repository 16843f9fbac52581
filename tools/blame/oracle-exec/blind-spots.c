/* Where some WABT takes a module that it should refuse, so that its accepting proves nothing. */
#include "blame/oracle-exec/oracle.h"
#include "lib/wasm/host/module.h"

const char *wabt_blind_spot(const struct task *task)
{
	const struct wasm_module *module = task->wasm;
	if (!module)
		return "sections that are not well formed";
	struct cursor data_count = cursor_over(module->sections[SECTION_DATA_COUNT]);
	if (cursor_unsigned(&data_count) > module->data.count)
		return "the count of data segments";
	for (uint32_t i = 0; i < module->entities[KIND_MEMORY].count; i++) {
		const struct wasm_entity *memory = wasm_entity(module, KIND_MEMORY, i);
		/* wast-plan gives an import no export when their widths differ. */
		bool is_unmatched = memory->import < task->step->import_count &&
		                    task->step->imports[memory->import].export == WASM_NONE;
		if (memory->is_64 || is_unmatched)
			return "64-bit memories";
	}
	for (uint32_t i = 0; i < module->entities[KIND_TABLE].count; i++)
		if (wasm_entity(module, KIND_TABLE, i)->type != FUNCREF &&
		    has_instruction(module, OP_CALL_INDIRECT))
			return "the table of a call_indirect";
	return has_instruction(module, OP_TRY_TABLE) ? "the handlers of a try_table" : NULL;
}
