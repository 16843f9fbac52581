/* The toy's functions are called fINDEX, follow the C convention, have no state and trap by brk. */
#include "runner/embedder.h"

void embed_instantiate(struct instance *instance)
{
	if (instance->module.imports.count || instance->module.start != WASM_NONE)
		finish(OUTCOME_UNSUPPORTED, "the toy has no imports and no start function");
}

void embed_invoke(struct instance *instance, const struct wasm_export *export, struct value *values)
{
	const struct wasm_signature *signature = wasm_signature_of(&instance->module, export->index);
	const struct symbol *code = find_symbol(instance, "f", export->index);
	if (!code)
		finish(REPORT_NO_CODE, "%u", export->index);
	call_begin();
	for (uint32_t i = 0; i < signature->params.count; i++)
		call_pass(signature->params.at[i], values[i]);
	call_checked(code->address);
	for (uint32_t i = 0; i < signature->results.count; i++)
		values[i] = call_result(signature->results.at[i]);
}

struct value embed_get(struct instance *instance, const struct wasm_export *export)
{
	(void)instance, (void)export;
	finish(OUTCOME_DECLINED, "the toy has no globals");
}

const char *embed_trap_of(const struct fault *fault)
{
	return fault->kind == FAULT_BREAKPOINT ? "" : NULL;
}
