/* Follows the stack through a function, as the spec's algorithm for validation does. */
#include "lib/wasm/host/typing.h"

#include "lib/wasm/host/operands.h"

static struct frame *innermost(struct typer *typer)
{
	return &typer->frames.at[typer->frames.count - 1];
}

static void push(struct typer *typer, struct type_list types)
{
	FOR_EACH (type, types)
		APPEND(typer->stack, *type);
}

static void pop(struct typer *typer, struct type_list wanted)
{
	for (uint32_t i = wanted.count; i--;) {
		bool fits = is_subtype(typer->module, operand_at(typer, 0), wanted.at[i]);
		typer->has_failed |= !fits;
		typer->stack.count -= typer->stack.count > innermost(typer)->height;
	}
}

static void open_block(struct typer *typer, struct wasm_instruction block, uint32_t place)
{
	struct frame frame = {place, block.opcode, .only_result = block.type,
	                      .height = typer->stack.count};
	if (block.type == BY_SIGNATURE) {
		frame.params = exact_types(signature_at(typer, block.operand)->params);
		frame.results = exact_types(signature_at(typer, block.operand)->results);
		frame.only_result = NO_TYPE;
	}
	APPEND(typer->frames, frame);
	push(typer, frame.params);
}

/* Ends one arm of the innermost block. */
static void end_arm(struct typer *typer)
{
	pop(typer, results_of(innermost(typer)));
	typer->has_failed |= typer->stack.count != innermost(typer)->height;
	innermost(typer)->is_dead = false;
}

static void begin_next_arm(struct typer *typer, struct wasm_instruction divider)
{
	struct frame *frame = innermost(typer);
	if (divider.opcode == OP_ELSE) {
		typer->has_failed |= frame->opcode != OP_IF;
		push(typer, frame->params);
	} else {
		typer->has_failed |= frame->opcode != OP_TRY && frame->opcode != OP_CATCH;
		push(typer, divider.opcode == OP_CATCH ? values_of_tag(typer, divider.operand) : NO_TYPES);
	}
	frame->opcode = divider.opcode;
}

static void close_block(struct typer *typer, struct typed_code *code, uint32_t place)
{
	if (innermost(typer)->opcode == OP_IF) {
		begin_next_arm(typer, INSTRUCTION(OP_ELSE));
		end_arm(typer);
	}
	struct frame frame = typer->frames.at[--typer->frames.count];
	push(typer, results_of(&frame));
	if (frame.opening != WASM_NONE)
		code->at[frame.opening].last = place;
}

static void add_instruction(struct typer *typer, struct typed_code *code, struct cursor *in)
{
	const uint8_t *start = in->at;
	uint32_t place = (uint32_t)code->count;
	struct wasm_instruction next = wasm_next_with_targets(in);
	const struct operation *operation = operation_of(next.opcode);
	find_operands(typer, next);
	struct type_list takes = {typer->takes.at, (uint32_t)typer->takes.count},
	                 gives = {typer->gives.at, (uint32_t)typer->gives.count};
	APPEND(*code,
	       (struct typed_instruction){next, operation, cursor_since(in, start), takes, gives,
	                                  innermost(typer)->opening, place, innermost(typer)->is_dead});
	for (uint32_t i = 0; i < takes.count; i++) {
		wasm_type found = operand_at(typer, takes.count - 1 - i);
		APPEND(code->types, nullable(found) == BOTTOM_TYPE ? takes.at[i] : found);
	}
	FOR_EACH (type, gives)
		APPEND(code->types, *type);

	pop(typer, takes);
	if (operation->effects & CLOSES_BLOCK) {
		end_arm(typer);
		if (operation->effects & OPENS_BLOCK)
			begin_next_arm(typer, next);
		else
			close_block(typer, code, place);
	} else if (operation->effects & OPENS_BLOCK) {
		open_block(typer, next, place);
	} else if (operation->effects & JUMPS) {
		typer->stack.count = innermost(typer)->height;
		innermost(typer)->is_dead = true;
	} else {
		push(typer, gives);
	}
}

struct typed_code type_function(struct wasm_module *module, uint32_t function)
{
	struct typer typer = {.module = module, .function = function};
	struct typed_code code = {0};
	struct type_list results = exact_types(wasm_signature_of(module, function)->results);
	APPEND(typer.frames,
	       (struct frame){WASM_NONE, OP_BLOCK, .results = results, .only_result = NO_TYPE});
	struct cursor in = cursor_over(wasm_entity(module, KIND_FUNCTION, function)->code);
	while (in.at != in.end && typer.frames.count && !typer.has_failed)
		add_instruction(&typer, &code, &in);
	code.is_well_typed = !typer.has_failed && !in.failed && in.at == in.end && !typer.frames.count;

	/* The types have now stopped moving. */
	size_t used = 0;
	FOR_EACH (each, code) {
		each->takes.at = each->takes.count ? &code.types.at[used] : NULL;
		each->gives.at = each->gives.count ? &code.types.at[used + each->takes.count] : NULL;
		used += each->takes.count + each->gives.count;
	}
	free(typer.frames.at);
	free(typer.stack.at);
	free(typer.takes.at);
	free(typer.gives.at);
	return code;
}

void typed_code_free(struct typed_code *code)
{
	FOR_EACH (each, *code)
		free(each->is.targets);
	free(code->at);
	free(code->types.at);
	*code = (struct typed_code){0};
}
