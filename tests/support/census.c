/*
 * census: copies hunt-gen's script, with modules that note each instruction that they run. After
 * each program it reads the globals "ran OPCODE", and "steps", which counts the instructions of
 * loops.
 */
#include "lib/script/literal.h"
#include "lib/wasm/host/typing.h"

static struct text unescape(const char *string)
{
	struct text bytes = {0};
	for (const char *at = string; *at != '"'; at += *at == '\\' ? 3 : 1)
		text_add_byte(&bytes,
		              (uint8_t)(*at == '\\' ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at));
	return bytes;
}

static void watch(struct wasm_module *module, const char *label, struct text *looks)
{
	uint32_t marks[OPCODE_SLOTS] = {0}, steps = add_global(module, I64, (struct value){0});
	struct text code = {0};
	for (uint32_t i = 0; i < module->entities[KIND_FUNCTION].count; i++) {
		if (wasm_entity(module, KIND_FUNCTION, i)->import != WASM_NONE)
			continue;
		struct typed_code typed = type_function(module, i);
		if (!typed.is_well_typed)
			die("function %" PRIu32 " of %s is not well typed", i, label);
		FOR_EACH (each, typed) {
			uint32_t *mark = &marks[OPCODE_SLOT(each->is.opcode)];
			if (!*mark) {
				const char *name = format("ran %" PRIx32, each->is.opcode);
				*mark = add_global(module, I32, (struct value){0});
				add_export(module, bytes_of(name), KIND_GLOBAL, *mark);
				text_printf(looks, "(get %s\"%s\")\n", label, name);
			}
			PUT(&code, OP_I32_CONST, 1);
			PUT(&code, OP_GLOBAL_SET, *mark);
			if (each + 1 < typed.at + typed.count)
				text_add(&code, each->encoded.data, each->encoded.size);
			if (each->is.opcode != OP_LOOP)
				continue;
			PUT(&code, OP_GLOBAL_GET, steps);
			PUT(&code, OP_I64_CONST, each->last - (uint64_t)(each - typed.at));
			PUT(&code, OP_I64_ADD);
			PUT(&code, OP_GLOBAL_SET, steps);
		}
		module->entities[KIND_FUNCTION].at[i].code = module_keep_code(module, &code);
		typed_code_free(&typed);
	}
	add_export(module, bytes_of("steps"), KIND_GLOBAL, steps);
	text_printf(looks, "(get %s\"steps\")\n", label);
}

int main(void)
{
	struct text looks = {0}, string = {0};
	char *line = NULL;
	for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
		char *label = (char *)after(line, "(module "), *binary = strstr(line, "binary \"");
		if (!label) {
			fputs(*line == '\n' ? text_string(&looks) : line, stdout);
			if (*line == '\n')
				text_clear(&looks);
			continue;
		}
		struct text bytes = unescape(strchr(binary, '"') + 1);
		struct wasm_module *module = module_read(text_bytes(&bytes));
		*binary = '\0';
		watch(module, label, &looks);
		bytes = module_write(module);
		text_clear(&string);
		put_string(&string, text_bytes(&bytes));
		printf("(module %sbinary %s)\n", label, string.data);
		module_free(module);
	}
	return 0;
}
