/* The memory and the globals of an instance, which synth leaves to the embedder. */
#include "object.h"

static uint8_t *global_in(const struct instance *instance, uint32_t global)
{
	return state_of(instance)->globals + state_of(instance)->global_offsets[global];
}

static uint32_t width_of_global(const struct instance *instance, uint32_t global)
{
	return width_of(wasm_entity(&instance->module, KIND_GLOBAL, global)->type);
}

/* A reference is 0 if null, or else one more than its function. synth declines all use of vectors.
 */
uint64_t evaluate(const struct instance *instance, struct bytes expression)
{
	enum { DEPTH = 64 };
	uint64_t stack[DEPTH] = {0};
	uint32_t top = 0;
	struct cursor code = cursor_over(expression);
	for (struct wasm_instruction next;
	     code.at != code.end && (next = wasm_next_instruction(&code)).opcode != OP_END;) {
		uint64_t value = next.operand, left = stack[(top - 1) % DEPTH], right = stack[top % DEPTH];
		bool is_i32 = next.opcode >= OP_I32_ADD && next.opcode <= OP_I32_MUL;
		uint32_t operation = is_i32 ? next.opcode + OP_I64_ADD - OP_I32_ADD : next.opcode;
		if (operation >= OP_I64_ADD && operation <= OP_I64_MUL) {
			value = operation == OP_I64_ADD   ? left + right
			        : operation == OP_I64_SUB ? left - right
			                                  : left * right;
			top -= 2;
		} else if (next.opcode == OP_REF_NULL || next.opcode == OP_REF_FUNC) {
			value = next.opcode == OP_REF_FUNC ? value + 1 : 0;
		} else if (next.opcode == OP_GLOBAL_GET &&
		           value < instance->module.entities[KIND_GLOBAL].count) {
			uint32_t global = (uint32_t)value;
			memcpy(&value, global_in(instance, global),
			       width_of_global(instance, global) == 4 ? 4 : 8);
		}
		stack[++top % DEPTH] = is_i32 || next.opcode == OP_I32_CONST ? (uint32_t)value : value;
	}
	return stack[top % DEPTH];
}

static void exchange_imported_globals(struct instance *instance, bool inwards)
{
	for (uint32_t i = 0; i < instance->module.imports.count; i++) {
		const struct wasm_import *import = &instance->module.imports.at[i];
		if (import->kind != KIND_GLOBAL)
			continue;
		uint32_t index = import->index;
		struct instance *owner = find_owner(instance, KIND_GLOBAL, &index);
		if (!owner->state)
			state_create(owner);
		uint8_t *copy = global_in(instance, import->index), *original = global_in(owner, index);
		memcpy(inwards ? copy : original, inwards ? original : copy, width_of_global(owner, index));
	}
}

void state_enter(struct instance *instance)
{
	static struct instance *entered;
	if (entered)
		exchange_imported_globals(entered, false);
	exchange_imported_globals(entered = instance, true);
}

static void create_globals(struct instance *instance)
{
	uint32_t count = instance->module.entities[KIND_GLOBAL].count, size = 0;
	struct state *state = state_of(instance);
	state->global_offsets = allocate(count, sizeof *state->global_offsets);
	for (uint32_t i = 0; i < count; size += width_of_global(instance, i++))
		state->global_offsets[i] = size;
	state->globals = allocate(size + sizeof(struct value), 1);
	if (instance != &spectest)
		state_enter(instance);
	for (uint32_t i = 0; i < count; i++) {
		const struct wasm_entity *global = wasm_entity(&instance->module, KIND_GLOBAL, i);
		struct value value = {evaluate(instance, global->code), 0};
		if (global->import == WASM_NONE)
			memcpy(global_in(instance, i), &value, width_of(global->type));
	}
}

static void create_memory(struct instance *instance)
{
	uint32_t index = 0;
	struct instance *owner = find_owner(instance, KIND_MEMORY, &index);
	if (!owner->state)
		state_create(owner);
	/* synth keeps any later memory of its own inside the object, where we cannot share it. */
	if (index != 0)
		finish(OUTCOME_UNSUPPORTED, "it imports a memory that is not its owner's first");
	const struct wasm_entity *memory = wasm_entity(&owner->module, KIND_MEMORY, 0);
	uint64_t size = memory->minimum * (memory->has_byte_pages ? 1 : WASM_PAGE);
	if (!state_of(owner)->memory)
		state_of(owner)->memory = memory_create(memory->minimum >> 32 ? UINT64_MAX / 2 : size);
	state_of(instance)->memory = state_of(owner)->memory;
}

static _Noreturn void refuse_segment(void)
{
	finish(OUTCOME_SKIPPED, "checking the bounds of segments is left to the embedder");
}

static void check_elements(struct instance *instance)
{
	for (uint32_t i = 0; i < instance->module.elements.count; i++) {
		const struct wasm_segment *segment = &instance->module.elements.at[i];
		if (!segment->is_active)
			continue;
		uint32_t table = segment->target;
		const struct instance *owner = find_owner(instance, KIND_TABLE, &table);
		uint64_t size = wasm_entity(&owner->module, KIND_TABLE, table)->minimum;
		uint64_t offset = evaluate(instance, segment->offset);
		if (offset > size || segment->functions.count > size - offset)
			refuse_segment();
	}
}

void state_create(struct instance *instance)
{
	instance->state = allocate(1, sizeof(struct state));
	create_globals(instance);
	if (instance != &spectest && instance->module.entities[KIND_MEMORY].count)
		create_memory(instance);
	check_elements(instance);
}

const uint8_t *globals_in_object(const struct instance *instance)
{
	const struct symbol *globals = find_symbol(instance, "__synth_globals", WASM_NONE);
	if (!globals)
		finish(OUTCOME_DECLINED, "it keeps globals only if compiled code uses one");
	return (const uint8_t *)globals->address;
}

uintptr_t memory_base(const struct instance *instance)
{
	const struct memory *memory = state_of(instance)->memory;
	return memory ? (uintptr_t)memory->data : NO_BASE;
}

void copy_into_memory(const struct instance *instance, uint64_t offset, struct bytes data)
{
	const struct memory *memory = state_of(instance)->memory;
	if (!memory || offset > memory->size || data.size > memory->size - offset)
		refuse_segment();
	memcpy(memory->data + offset, data.data, data.size);
}
