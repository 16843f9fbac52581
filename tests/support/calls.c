/*
 * calls: writes the modules that it is given as hunt-gen would, so that a hunt can grade another
 * generator's. Each export gets six calls with edge values, and then the state is looked at.
 */
#include "generate/lib/draw.h"
#include "lib/script/literal.h"
#include "lib/wasm/wasm.h"

enum { CALLS_OF_EACH = 6 };

static void put_action(struct text *out, const char *verb, const struct wasm_export *export)
{
	text_printf(out, "(%s ", verb);
	put_string(out, export->name);
}

static void put_calls(struct text *out, const struct wasm_export *export, struct wasm_types params)
{
	for (uint32_t i = 0; i < params.count; i++)
		if (params.at[i] > V128)
			return;
	for (uint32_t calls = params.count ? CALLS_OF_EACH : 1; calls; calls--) {
		put_action(out, "invoke", export);
		for (uint32_t i = 0; i < params.count; i++) {
			text_put(out, " ");
			put_constant(out, params.at[i] == V128 ? draw_vector() : draw_edge(params.at[i]));
		}
		text_put(out, ")\n");
	}
}

static void put_program(struct text *out, struct bytes binary, const struct wasm_module *module)
{
	text_put(out, "(module hosted binary ");
	put_string(out, binary);
	text_put(out, ")\n");
	FOR_EACH (export, module->exports)
		if (export->kind == KIND_FUNCTION)
			put_calls(out, export, wasm_signature_of(module, export->index)->params);
	FOR_EACH (export, module->exports) {
		const struct wasm_entity *entity = wasm_entity(module, export->kind, export->index);
		if ((export->kind == KIND_MEMORY && !export->index) ||
		    (export->kind == KIND_GLOBAL && entity->is_mutable && entity->type <= V128)) {
			put_action(out, export->kind == KIND_MEMORY ? "effects" : "get", export);
			text_put(out, ")\n");
		}
	}
}

int main(int argc, char **argv)
{
	struct text script = {0};
	for (int i = 1; i < argc; i++) {
		struct text binary = read_file(argv[i]);
		struct wasm_module module;
		if (!wasm_read(text_bytes(&binary), &module))
			die("cannot read %s", argv[i]);
		seed_with(argv[i]);
		put_program(&script, text_bytes(&binary), &module);
	}
	fputs(text_string(&script), stdout);
	close_file(stdout, "the script");
	return 0;
}
