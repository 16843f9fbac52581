/* Exports that show a module's state, and the actions that call them. */
#include "generate/hunt-gen/hunt.h"

struct looker {
	struct program *program;
	struct text *actions;
	struct filling filling; /* T is the result */
	char export[30];
};

static void add_getter(struct looker *looker, const char *name, struct types params,
                       const char *text)
{
	snprintf(looker->export, sizeof looker->export, "%s%" PRIu32, name, looker->filling.target);
	uint32_t getter =
	    add_helper(looker->program, params, (struct types){{TYPE(&looker->filling, 'T')}, 1},
	               &looker->filling, text);
	add_export(looker->program->module, bytes_of(looker->export), KIND_FUNCTION, getter);
	if (!params.count)
		text_printf(looker->actions, "(invoke %s\"%s\")\n", looker->program->label, looker->export);
}

static void look_at(struct looker *looker, uint32_t place)
{
	text_printf(looker->actions, "(invoke %s\"%s\" (%s.const %" PRIu32 "))\n",
	            looker->program->label, looker->export, type_name(TYPE(&looker->filling, 'A')),
	            place);
}

/* One call shows both windows. The code is straight, so that a reducer can cut it down to one load.
 */
static void look_at_memory(struct looker *looker)
{
	struct text text = {0};
	for (uint32_t at = 0; at < WASM_PAGE; at = at + 4 == WINDOW ? WASM_PAGE - END_WINDOW : at + 4)
		text_printf(&text, "%s A.const(%" PRIu32 ") i32.load %s ",
		            at ? "i32.const(33) i32.mul" : "", at, at ? "i32.add" : "");
	add_getter(looker, "peek", (struct types){0}, text.data);
	free(text.data);
}

static void look_at_entity(struct looker *looker, enum wasm_kind kind, struct wasm_entity entity)
{
	const struct wasm_module *module = looker->program->module;
	struct filling *filling = &looker->filling;
	struct types address = {{entity.is_64 ? I64 : I32}, 1}, none = {0};
	TYPE(filling, 'T') = TYPE(filling, 'A') = *address.at;
	TYPE(filling, 'E') = entity.exact_type;
	if (kind == KIND_MEMORY && has_instruction(module, OP_MEMORY_GROW))
		add_getter(looker, "pages", none, "memory.size");
	TYPE(filling, 'T') = kind == KIND_GLOBAL && entity.type <= V128 ? entity.type : I32;
	if (kind == KIND_GLOBAL) {
		add_getter(looker, "g", none,
		           entity.type <= V128 ? "global.get(same)" : "global.get(same) {digest:E}");
	} else if (kind == KIND_MEMORY) {
		look_at_memory(looker);
	} else if (policy.has_references || effects_in(module) & MOVES_FUNCTIONS ||
	           has_instruction(module, OP_TABLE_COPY) || has_instruction(module, OP_TABLE_INIT)) {
		add_getter(looker, "slot", address, "local.get(0) table.get {digest:E}");
		for (uint32_t slot = 0; slot <= TABLE_SIZE; slot++)
			look_at(looker, slot);
	}
}

void export_state(struct program *program, struct text *looks)
{
	for (enum wasm_kind kind = KIND_TABLE; kind <= KIND_GLOBAL; kind++)
		for (uint32_t i = 0; i < program->module->entities[kind].count; i++)
			look_at_entity(&(struct looker){program, looks, .filling.target = i}, kind,
			               *wasm_entity(program->module, kind, i));
}
