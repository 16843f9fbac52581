#include "lib/wasm/stand-in.h"

#include "lib/wasm/wasi.h"

static bool has_result_that_cannot_be_null(struct wasm_types results)
{
	for (uint32_t i = 0; i < results.count; i++)
		if (results.exact[i] & NON_NULL)
			return true;
	return false;
}

uint32_t stub_of(const struct wasm_module *module, uint32_t import)
{
	const struct wasm_import *own = &module->imports.at[import];
	const struct wasm_signature *signature = wasm_signature_of(module, own->index);
	if (has_result_that_cannot_be_null(signature->results))
		return STUB_TRAP;
	if (!bytes_are(own->module, "wasi_snapshot_preview1") &&
	    !bytes_are(own->module, "wasi_unstable"))
		return STUB_PLAIN;
	if (bytes_are(own->name, "proc_exit"))
		return STUB_TRAP;
	uint32_t function = wasi_find(own->name, signature->params);
	return function == WASM_NONE ? STUB_NOT_IMPLEMENTED : STUB_WASI + function;
}

bool stand_in_call_with_words(struct host *host, uint32_t import, uint32_t stub,
                              const uint64_t *arguments, size_t count, uint32_t *result)
{
	host_note(host, EFFECT_CALL, import);
	for (size_t i = 0; i < count; i++)
		host_note(host, EFFECT_ARGUMENT, arguments[i]);
	if (stub == STUB_PLAIN) /* a small number, which changes from call to call */
		*result = ++host->plain_calls * UINT32_C(2654435761) >> 29;
	else
		*result = stub >= STUB_WASI ? wasi_call(host, stub - STUB_WASI, arguments) : WASI_NOSYS;
	return stub != STUB_TRAP;
}

bool stand_in_call(struct host *host, const struct wasm_module *module, uint32_t import,
                   struct value *values)
{
	const struct wasm_signature *signature =
	    wasm_signature_of(module, module->imports.at[import].index);
	uint64_t words[2 * signature->params.count + 1];
	size_t count = 0;
	for (uint32_t i = 0; i < signature->params.count; i++) {
		enum value_type type = signature->params.at[i];
		if (type > V128)
			words[count++] = values[i].low || values[i].high;
		else
			words[count++] = type == I32 || type == F32 ? (uint32_t)values[i].low : values[i].low;
		if (type == V128)
			words[count++] = values[i].high;
	}
	uint32_t result;
	bool returns =
	    stand_in_call_with_words(host, import, stub_of(module, import), words, count, &result);
	for (uint32_t i = 0; i < signature->results.count; i++) {
		enum value_type type = signature->results.at[i];
		values[i] = (struct value){type <= V128 ? result : 0, type == V128 ? result : 0};
	}
	return returns;
}
