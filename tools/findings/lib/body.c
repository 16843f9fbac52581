#include "findings/lib/body.h"

/* What gave each value on the stack, block by block. */
struct stack {
	LIST(uint32_t) givers;
	LIST(size_t) heights;
};

static void take_operands(struct body *body, struct stack *stack, uint32_t place,
                          uint32_t *operands)
{
	struct expression *expression = &body->expressions[place];
	uint32_t count = body->code.at[place].takes.count;
	*expression = (struct expression){place, WASM_NONE, .operands = operands};
	for (uint32_t i = count; i--;) {
		bool has_any = stack->givers.count > stack->heights.at[stack->heights.count - 1];
		operands[i] = has_any ? stack->givers.at[--stack->givers.count] : WASM_NONE;
		bool is_whole = expression->start != WASM_NONE && type_at(body, operands[i]) != NO_TYPE;
		expression->start = is_whole ? body->expressions[operands[i]].start : WASM_NONE;
	}
	for (uint32_t i = 0; i < count && expression->start != WASM_NONE; i++)
		body->expressions[operands[i]].user = place;
}

static void find_expressions(struct body *body)
{
	struct stack stack = {0};
	uint32_t *operands = body->operands;
	APPEND(stack.heights, 0);
	for (uint32_t place = 0; place + 1 < body->code.count; place++) {
		const struct typed_instruction *each = &body->code.at[place];
		uint16_t effects = each->operation->effects;
		take_operands(body, &stack, place, operands);
		operands += each->takes.count;
		if (effects & (CLOSES_BLOCK | JUMPS))
			stack.givers.count = stack.heights.at[stack.heights.count - 1];
		stack.heights.count -= (effects & CLOSES_BLOCK) != 0;
		if (effects & OPENS_BLOCK) {
			APPEND(stack.heights, stack.givers.count);
			continue;
		}
		uint32_t giver = effects & CLOSES_BLOCK ? each->block : place;
		for (uint32_t i = 0; i < body->code.at[giver].gives.count; i++)
			APPEND(stack.givers, giver);
	}
	free(stack.givers.at);
	free(stack.heights.at);
}

bool body_open(struct body *body, struct wasm_module *module, uint32_t function)
{
	*body = (struct body){module, function, type_function(module, function),
	                      .first_changed = WASM_NONE};
	body->expressions = allocate(body->code.count, sizeof *body->expressions);
	body->operands = allocate(body->code.types.count, sizeof *body->operands);
	if (body->code.is_well_typed)
		find_expressions(body);
	return body->code.is_well_typed;
}

void body_close(struct body *body)
{
	for (size_t i = 0; i < body->code.count; i++)
		free(body->expressions[i].before.at);
	free(body->expressions);
	free(body->operands);
	typed_code_free(&body->code);
	*body = (struct body){0};
}

wasm_type type_at(const struct body *body, uint32_t place)
{
	if (place == WASM_NONE || body->expressions[place].start == WASM_NONE ||
	    body->code.at[place].gives.count != 1)
		return NO_TYPE;
	return *body->code.at[place].gives.at;
}

uint32_t operand_of(const struct body *body, uint32_t place, size_t index)
{
	uint32_t operand = index < body->code.at[place].takes.count
	                       ? body->expressions[place].operands[index]
	                       : WASM_NONE;
	return type_at(body, operand) == NO_TYPE ? WASM_NONE : operand;
}

bool is_parameter(const struct body *body, uint32_t place)
{
	struct wasm_instruction read = body->code.at[place].is;
	return read.opcode == OP_LOCAL_GET &&
	       read.operand < wasm_signature_of(body->module, body->function)->params.count;
}

static struct expression *change(struct body *body, uint32_t place)
{
	body->first_changed = place < body->first_changed ? place : body->first_changed;
	return &body->expressions[place];
}

void cut(struct body *body, uint32_t first, uint32_t last)
{
	for (uint32_t place = first; place < last + 1; place++)
		change(body, place)->is_cut = true;
}

void cut_expression(struct body *body, uint32_t place)
{
	uint32_t start = body->expressions[place].start;
	cut(body, start == WASM_NONE ? place : start, body->code.at[place].last);
}

void insert(struct body *body, uint32_t before, struct wasm_instruction instruction)
{
	struct expression *next = change(body, before);
	APPEND(next->before, (struct insertion){instruction, body->code.at, &body->code.at[before]});
}

void cut_last_operand(struct body *body, uint32_t place)
{
	uint32_t operand = operand_of(body, place, body->code.at[place].takes.count - 1);
	if (operand == WASM_NONE)
		insert(body, place, INSTRUCTION(OP_DROP));
	else
		cut_expression(body, operand);
}

void insert_copy(struct body *body, uint32_t before, const struct body *from, uint32_t first,
                 uint32_t last)
{
	struct expression *next = change(body, before);
	for (uint32_t place = first; place < last + 1; place++)
		APPEND(next->before,
		       (struct insertion){from->code.at[place].is, from->code.at, &from->code.at[place]});
}

void replace(struct body *body, uint32_t place, struct wasm_instruction instruction)
{
	cut_expression(body, place);
	insert(body, place, instruction);
}

typedef LIST(const struct typed_instruction *) open_blocks;

/* The function's own label is that of no block. */
static uint32_t new_label(const open_blocks *open, struct insertion branch, uint64_t label)
{
	uint32_t target = branch.origin->block;
	for (label += branch.is.opcode == OP_DELEGATE; label && target != WASM_NONE; label--)
		target = branch.first[target].block;
	size_t depth = 0;
	while (depth < open->count &&
	       (target == WASM_NONE || open->at[open->count - 1 - depth] != branch.first + target))
		depth++;
	return target == WASM_NONE || depth < open->count ? (uint32_t)depth : WASM_NONE;
}

static void write_instruction(struct text *code, open_blocks *open, struct insertion next)
{
	uint32_t opcode = next.is.opcode, blocks = effects_of(opcode) & (OPENS_BLOCK | CLOSES_BLOCK);
	open->count -= blocks == CLOSES_BLOCK && open->count;
	struct wasm_instruction written = next.is;
	if (has_immediate(opcode, LABEL_INDEX) || has_immediate(opcode, LABELS) ||
	    has_immediate(opcode, CAST))
		written.operand = new_label(open, next, written.operand);
	written.targets = allocate(written.target_count, sizeof *written.targets);
	for (uint32_t i = 0; i < written.target_count; i++) {
		written.targets[i] = next.is.targets[i];
		written.targets[i].label = new_label(open, next, next.is.targets[i].label);
	}
	encode_instruction(code, written);
	free(written.targets);
	if (blocks == OPENS_BLOCK)
		APPEND(*open, next.origin);
}

bool commit(struct body *body)
{
	struct text code = {0};
	open_blocks open = {0};
	for (const struct typed_instruction *each = body->code.at;
	     each < body->code.at + body->code.count; each++) {
		const struct expression *expression = &body->expressions[each - body->code.at];
		FOR_EACH (insertion, expression->before)
			write_instruction(&code, &open, *insertion);
		if (!expression->is_cut && each + 1 < body->code.at + body->code.count)
			write_instruction(&code, &open, (struct insertion){each->is, body->code.at, each});
	}
	free(open.at);
	body->module->entities[KIND_FUNCTION].at[body->function].code =
	    module_keep_code(body->module, &code);
	return true;
}
