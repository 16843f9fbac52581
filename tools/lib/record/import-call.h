/*
 * In a recording, a step that stops at the call of an import gives its name and its arguments, in
 * the place of results:
 *
 *   import:env.log i32:5 f64:0x4000000000000000
 */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/wasm.h"

#define IMPORT_CALL "import:"

static inline bool is_import_call(const char *results)
{
	return after(results, IMPORT_CALL);
}

void put_import_name(struct text *out, struct bytes module, struct bytes name);
const struct wasm_signature *signature_of_import(const struct wasm_module *module, uint64_t import);
char *spell_import_call(const struct wasm_module *module, uint32_t import,
                        const struct value *arguments);
/*
 * Reads the values of a `resume`, up to so many, and leaves the others as they are. The two counts
 * differ if the code has called another import than the recording's.
 */
void read_arguments(const char *arguments, struct value *values, size_t most);
