#include "lib/record/import-call.h"

#include "lib/base/record.h"
#include "lib/record/effects.h"
#include "lib/record/value.h"

void put_import_name(struct text *out, struct bytes module, struct bytes name)
{
	text_put(out, IMPORT_CALL);
	put_plainly(out, module);
	text_put(out, ".");
	put_plainly(out, name);
}

const struct wasm_signature *signature_of_import(const struct wasm_module *module, uint64_t import)
{
	if (import >= module->imports.count || module->imports.at[import].kind != KIND_FUNCTION)
		die("import %" PRIu64 " was called, but is no function", import);
	return wasm_signature_of(module, module->imports.at[import].index);
}

char *spell_import_call(const struct wasm_module *module, uint32_t import,
                        const struct value *arguments)
{
	struct wasm_types params = signature_of_import(module, import)->params;
	struct text out = {0};
	put_import_name(&out, module->imports.at[import].module, module->imports.at[import].name);
	for (uint32_t i = 0; i < params.count; i++) {
		text_put(&out, " ");
		value_spell(&out, (struct typed_value){params.at[i], arguments[i]});
	}
	return out.data;
}

void read_arguments(const char *arguments, struct value *values, size_t most)
{
	char *copy = duplicate(arguments), *rest = copy, *word;
	struct typed_value value;
	for (size_t i = 0; i < most && (word = next_word(&rest, ' ')) && value_parse(word, &value); i++)
		values[i] = value.bits;
	free(copy);
}
