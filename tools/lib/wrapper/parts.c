#include "lib/wrapper/parts.h"

struct wasm_module *module_with_types_of(const struct wasm_module *other)
{
	struct wasm_module *module = module_new();
	FOR_EACH (signature, other->signatures)
		WASM_APPEND(module, module->signatures, *signature);
	FOR_EACH (group, other->recursive_groups)
		WASM_APPEND(module, module->recursive_groups, *group);
	return module;
}

uint32_t import_function(struct wasm_module *module, const char *from, const char *name,
                         struct type_list params, struct type_list results)
{
	return add_import(module, bytes_of(from), bytes_of(name), KIND_FUNCTION,
	                  (struct wasm_entity){.signature = add_signature(module, params, results)});
}

void export_by_number(struct wasm_module *module, uint32_t number, uint32_t function)
{
	char *name = format("%" PRIu32, number);
	add_export(module, bytes_of(name), KIND_FUNCTION, function);
	free(name);
}

struct text module_finish(struct wasm_module *module)
{
	struct text binary = module_write(module);
	module_free(module);
	return binary;
}

void put_word_of(struct text *code, uint32_t local, wasm_type type, uint32_t word)
{
	PUT(code, OP_LOCAL_GET, local);
	if (type == V128)
		PUT(code, OP_I64X2_EXTRACT_LANE, .lane = (uint8_t)word);
	if (type == F32 || type == F64)
		PUT(code, type == F32 ? OP_I32_REINTERPRET_F32 : OP_I64_REINTERPRET_F64);
	if (type == I32 || type == F32)
		PUT(code, OP_I64_EXTEND_I32_U);
}

void put_value_from(struct text *code, wasm_type type, uint32_t local, uint32_t second)
{
	PUT(code, OP_LOCAL_GET, local);
	if (type == I32 || type == F32)
		PUT(code, OP_I32_WRAP_I64);
	if (type == F32 || type == F64)
		PUT(code, type == F32 ? OP_F32_REINTERPRET_I32 : OP_F64_REINTERPRET_I64);
	if (type == V128) {
		PUT(code, OP_I64X2_SPLAT);
		PUT(code, OP_LOCAL_GET, second);
		PUT(code, OP_I64X2_REPLACE_LANE, .lane = 1);
	}
}
