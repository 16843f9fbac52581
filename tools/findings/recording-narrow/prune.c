/* Takes out of a function the code that one call of it did not run. A trap stands in its place. */
#include "findings/recording-narrow/narrow.h"
#include "lib/wasm/host/typing.h"

bool ends_run(uint32_t opcode)
{
	uint16_t effects = effects_of(opcode);
	return effects & (OPENS_BLOCK | CLOSES_BLOCK) ||
	       (!(effects & JUMPS) && has_immediate(opcode, LABEL_INDEX));
}

/* Those round the instruction in hand, from the outermost: whether each is kept. */
struct blocks {
	bool *at;
	size_t count, capacity;
};

/* A block round the whole body is followed by a trap, and takes the branches to those that are
 * gone. */
static uint32_t new_label(struct blocks blocks, uint64_t label)
{
	bool is_of_function = label >= blocks.count;
	size_t inner = !is_of_function && blocks.at[blocks.count - 1 - label] ? label : blocks.count;
	uint32_t kept = 0;
	for (size_t i = 0; i < inner; i++)
		kept += blocks.at[blocks.count - 1 - i];
	return kept + is_of_function;
}

static void put_relabelled(struct text *out, struct bytes encoded, struct blocks blocks)
{
	struct cursor in = cursor_over(encoded);
	struct wasm_instruction instruction = wasm_next_with_targets(&in);
	if (has_immediate(instruction.opcode, LABEL_INDEX) || instruction.opcode == OP_BR_TABLE)
		instruction.operand = new_label(blocks, instruction.operand);
	for (uint32_t i = 0; i < instruction.target_count; i++)
		instruction.targets[i].label = new_label(blocks, instruction.targets[i].label);
	encode_instruction(out, instruction);
	free(instruction.targets);
}

static bool has_handlers(struct typed_code code)
{
	FOR_EACH (each, code)
		if (each->is.opcode == OP_TRY || each->is.opcode == OP_TRY_TABLE)
			return true;
	return false;
}

struct bytes pruned_code(struct wasm_module *module, uint32_t function, const bool *has_run)
{
	struct typed_code code = type_function(module, function);
	if (!code.is_well_typed || has_handlers(code))
		return wasm_entity(module, KIND_FUNCTION, function)->code;
	struct text out = {0};
	struct blocks blocks = {0};
	bool is_live = true;
	PUT(&out, OP_BLOCK, .type = NO_TYPE);
	for (size_t place = 0; place + 1 < code.count; place++) {
		const struct typed_instruction *each = &code.at[place];
		uint16_t effects = each->operation->effects;
		if (!is_live && !(effects & CLOSES_BLOCK)) {
			place = each->last;
			continue;
		}
		bool is_kept = true;
		if (each->is.opcode == OP_END && blocks.count) {
			is_kept = blocks.at[--blocks.count];
		} else if (effects & OPENS_BLOCK && !(effects & CLOSES_BLOCK)) {
			is_kept =
			    each->is.opcode != OP_BLOCK || each->is.type != NO_TYPE || has_run[each->last + 1];
			APPEND(blocks, is_kept);
		}
		if (is_kept)
			put_relabelled(&out, each->encoded, blocks);
		bool was_dead = !is_live && !is_kept;
		is_live = !ends_run(each->is.opcode) || has_run[place + 1];
		if (!is_live && !was_dead)
			PUT(&out, OP_UNREACHABLE);
	}
	PUT(&out, OP_RETURN);
	PUT(&out, OP_END);
	PUT(&out, OP_UNREACHABLE);
	free(blocks.at);
	typed_code_free(&code);
	return module_keep_code(module, &out);
}
