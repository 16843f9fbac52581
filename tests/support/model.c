/*
 * usage: model names OUTPUT
 *        model rewrite FILE...
 *
 * The first writes a module with each instruction of the table, and prints their names. The second
 * reads each module, types its functions, encodes their instructions anew and writes FILE.again.
 */
#include "lib/wasm/host/typing.h"

static void write_every_instruction(const char *path)
{
	struct wasm_module *module = module_new();
	FOR_EACH_OPERATION (operation) {
		struct text code = {0};
		uint32_t opcode = operation->opcode;
		bool closes = operation->effects & CLOSES_BLOCK, opens = operation->effects & OPENS_BLOCK;
		if (closes)
			PUT(&code, opcode == OP_ELSE ? OP_IF : OP_TRY, .type = NO_TYPE);
		PUT(&code, opcode, .type = ANYREF, .cast_type = ANYREF);
		if (opens)
			PUT(&code, OP_END);
		add_function(module, NO_TYPES, NO_TYPES, &code);
		printf("%s\t%d\n", operation->name, closes);
	}
	module->sections_read = 1 << SECTION_DATA_COUNT;
	struct text binary = module_write(module);
	write_file(path, text_bytes(&binary));
}

static void rewrite(const char *path)
{
	struct text binary = read_file(path);
	struct wasm_module *module = module_read(text_bytes(&binary));
	if (!module)
		die("cannot read %s", path);
	for (uint32_t i = 0; i < module->entities[KIND_FUNCTION].count; i++) {
		struct wasm_entity *function = &module->entities[KIND_FUNCTION].at[i];
		if (function->import != WASM_NONE)
			continue;
		struct typed_code code = type_function(module, i);
		if (!code.is_well_typed)
			die("%s: function %" PRIu32 " is not well typed at instruction %zu", path, i,
			    code.count);
		struct text again = {0};
		for (size_t k = 0; k + 1 < code.count; k++)
			encode_instruction(&again, code.at[k].is);
		function->code = module_keep_code(module, &again);
		typed_code_free(&code);
	}
	struct text again = module_write(module);
	write_file(format("%s.again", path), text_bytes(&again));
	module_free(module);
}

int main(int argc, char **argv)
{
	if (argc == 3 && same(argv[1], "names"))
		write_every_instruction(argv[2]);
	else
		for (int i = 2; i < argc; i++)
			rewrite(argv[i]);
	return 0;
}
