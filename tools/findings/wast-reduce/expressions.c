/* Edits within one function. */
#include "findings/lib/trial.h"
#include "findings/wast-reduce/edit.h"
#include "findings/wast-reduce/measure.h"

/* A statement is what stands on a line of its own in folded text. */
static bool is_statement_in(const struct body *body, uint32_t place, uint32_t block)
{
	const struct typed_instruction *each = &body->code.at[place];
	return each->block == block && body->expressions[place].user == WASM_NONE &&
	       !(each->operation->effects & CLOSES_BLOCK);
}

bool drop_statements(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	uint32_t block = body->code.at[edit.place].block, position = 0;
	if (!is_statement_in(body, edit.place, block))
		return false;
	LIST(uint32_t) statements = {0};
	for (uint32_t place = block + 1;
	     place < (block == WASM_NONE ? body->code.count : body->code.at[block].last);
	     place = body->code.at[place].last + 1)
		if (is_statement_in(body, place, block))
			position += APPEND(statements, place) < edit.place;

	/* Where a jump empties the stack, only the typer can tell whether it stays as high. */
	uint32_t size = size_of_run(edit.variant, position, statements.count), growth = 0;
	bool has_jump = false;
	for (uint32_t i = position; i < statements.count; i++) {
		const struct typed_instruction *each = &body->code.at[statements.at[i]];
		has_jump |= each->is_dead || each->operation->effects & JUMPS;
		if (i < position + size)
			growth +=
			    each->gives.count -
			    (body->expressions[statements.at[i]].start == WASM_NONE ? each->takes.count : 0);
	}
	bool applies = size && (has_jump || !growth);
	for (uint32_t i = position; applies && i < statements.count && i < position + size; i++)
		cut_expression(body, statements.at[i]);
	free(statements.at);
	return applies && commit(body);
}

/* An instruction that is no whole expression goes, with the one value that it uses up. */
bool drop_pair(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	const struct typed_instruction *user = &body->code.at[edit.place];
	uint32_t operand = operand_of(body, edit.place, edit.variant);
	if (operand == WASM_NONE || user->takes.count != user->gives.count + 1)
		return false;
	cut_expression(body, operand);
	cut(body, edit.place, user->last);
	return commit(body);
}

static void cut_round(struct body *body, uint32_t outer, uint32_t inner)
{
	for (uint32_t place = body->expressions[outer].start; place <= body->code.at[outer].last;
	     place++)
		if (place < body->expressions[inner].start || place > body->code.at[inner].last)
			cut(body, place, place);
}

/* The nearest expressions within it that could take its place, from the last. */
static uint32_t find_inner(struct body *body, uint32_t outer, uint32_t index)
{
	wasm_type type = type_at(body, outer);
	for (uint32_t end = body->code.at[outer].last;
	     type != NO_TYPE && end-- > body->expressions[outer].start;) {
		const struct typed_instruction *each = &body->code.at[end];
		uint32_t inner = each->is.opcode == OP_END ? each->block : end;
		if (inner == outer || body->code.at[inner].last != end || type_at(body, inner) == NO_TYPE ||
		    wasm_top_type(body->module, type_at(body, inner)) != wasm_top_type(body->module, type))
			continue;
		if (!index--)
			return inner;
		end = body->expressions[inner].start;
	}
	return WASM_NONE;
}

bool hoist(struct draft *draft, struct edit edit)
{
	uint32_t inner = find_inner(&draft->body, edit.place, edit.variant);
	if (inner != WASM_NONE)
		cut_round(&draft->body, edit.place, inner);
	return inner != WASM_NONE && commit(&draft->body);
}

/* Where the type does not matter, an operand of another type may stand for the whole. */
bool hoist_other_type(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	uint32_t operand = operand_of(body, edit.place, edit.variant),
	         user = body->expressions[edit.place].user;
	wasm_type type = type_at(body, operand), old = type_at(body, edit.place);
	struct wasm_signature signature = *wasm_signature_of(draft->module, body->function);
	bool is_result =
	    body->code.at[edit.place].last + 2 == body->code.count && signature.results.count == 1;
	if (old == NO_TYPE || type == NO_TYPE || type == old ||
	    !(is_result || (user != WASM_NONE && body->code.at[user].is.opcode == OP_DROP)))
		return false;
	cut_round(body, edit.place, operand);
	commit(body);
	if (is_result)
		set_signature(draft->module, body->function, exact_types(signature.params), TYPES(type));
	return true;
}

/*
 * A block gives way to its first arm or to its second. A loop's second is a plain block. In the
 * later variants an `if` becomes a plain block with one arm, so that its label stays.
 */
bool unwrap(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	struct typed_instruction *block = &body->code.at[edit.place];
	uint32_t opcode = block->is.opcode;
	bool keeps_label = edit.variant > 1;
	if (block->last == edit.place || (edit.variant && opcode == OP_BLOCK) ||
	    (keeps_label && opcode != OP_IF))
		return false;
	if (edit.variant && (opcode == OP_LOOP || opcode == OP_TRY_TABLE)) {
		block->is.opcode = OP_BLOCK;
		block->is.target_count = 0;
		return commit(body);
	}
	if (opcode == OP_IF)
		cut_last_operand(body, edit.place);
	for (uint32_t place = edit.place, arm = 0; place <= block->last; place++) {
		bool ends_arm = body->code.at[place].block == edit.place &&
		                body->code.at[place].operation->effects & CLOSES_BLOCK;
		bool is_rim = place == edit.place || place == block->last;
		if (is_rim ? !keeps_label : ends_arm || arm != edit.variant % 2)
			cut(body, place, place);
		arm += ends_arm;
	}
	block->is.opcode = OP_BLOCK;
	return commit(body);
}

/* A jump gives way to its value, and any other statement to one operand that is dropped. */
bool keep_operand(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	const struct typed_instruction *statement = &body->code.at[edit.place];
	uint32_t operand = operand_of(body, edit.place, edit.variant);
	if (operand == WASM_NONE || statement->gives.count ||
	    body->expressions[edit.place].start == WASM_NONE)
		return false;
	cut_round(body, edit.place, operand);
	if (!(statement->operation->effects & JUMPS))
		insert(body, edit.place, INSTRUCTION(OP_DROP));
	return commit(body);
}

/*
 * In the place of an instruction with such an effect. All its operands are still computed, with all
 * that was round them. Only half of an i64 is returned, since some compilers get the whole wrong.
 */
static bool return_operand(struct draft *draft, struct edit edit, uint32_t effect)
{
	struct body *body = &draft->body;
	const struct typed_instruction *user = &body->code.at[edit.place];
	struct wasm_signature signature = *wasm_signature_of(draft->module, body->function);
	if (edit.variant >= user->takes.count || !(user->operation->effects & effect) ||
	    user->is_dead || user->takes.at[edit.variant] > V128)
		return false;
	wasm_type type = user->takes.at[edit.variant];
	for (uint32_t above = user->takes.count - 1; above > edit.variant; above--)
		insert(body, edit.place, INSTRUCTION(OP_DROP));
	if (type == I64)
		insert(body, edit.place, INSTRUCTION(OP_I32_WRAP_I64));
	insert(body, edit.place, INSTRUCTION(OP_RETURN));
	cut(body, edit.place, edit.place);
	insert(body, (uint32_t)body->code.count - 1, INSTRUCTION(OP_UNREACHABLE));
	commit(body);
	set_signature(draft->module, body->function, exact_types(signature.params),
	              TYPES(type == I64 ? I32 : type));
	return true;
}

/* A later action may only show what an earlier one has stored. The script then ends with that one.
 */
bool return_stored(struct draft *draft, struct edit edit)
{
	size_t count = draft->script.count;
	while (count && !invokes(draft, &draft->script.at[count - 1], draft->body.function))
		count--;
	if (!count || count == draft->script.count || !return_operand(draft, edit, WRITES_STATE))
		return false;
	excerpt_shorten(&draft->script, count);
	return true;
}

/* A trap, or the lack of one, may only show that an address or a divisor is wrong. */
bool return_checked(struct draft *draft, struct edit edit)
{
	return return_operand(draft, edit, TRAPS);
}

static bool put_traced(struct draft *draft, uint32_t place)
{
	struct body *body = &draft->body;
	replace(body, place, constant_of(type_at(body, place), traced_value(draft, place).bits));
	return commit(body);
}

bool put_value(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	return type_at(body, edit.place) != NO_TYPE &&
	       !is_constant(body->code.at[edit.place].operation) && !is_parameter(body, edit.place) &&
	       put_traced(draft, edit.place);
}

/* A parameter stays one only if a constant will not do. */
bool put_argument(struct draft *draft, struct edit edit)
{
	return is_parameter(&draft->body, edit.place) && put_traced(draft, edit.place);
}

/* Whatever it takes and gives. */
static void cut_for_zeros(struct body *body, uint32_t place)
{
	const struct typed_instruction *instruction = &body->code.at[place];
	for (uint32_t i = 0; i < instruction->takes.count; i++)
		if (operand_of(body, place, i) == WASM_NONE)
			insert(body, place, INSTRUCTION(OP_DROP));
		else
			cut_expression(body, operand_of(body, place, i));
	cut(body, place, instruction->last);
	FOR_EACH (type, instruction->gives)
		insert(body, place, constant_of(*type, (struct value){0}));
}

bool put_zeros(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	if (type_at(body, edit.place) != NO_TYPE || (!body->code.at[edit.place].gives.count &&
	                                             body->expressions[edit.place].start != WASM_NONE))
		return false;
	cut_for_zeros(body, edit.place);
	return commit(body);
}

void take_out(struct draft *draft, uint32_t place)
{
	struct body *body = &draft->body;
	struct typed_value value = traced_value(draft, place);
	uint32_t inner = find_inner(body, place, 0);
	if (value.type == type_at(body, place))
		replace(body, place, constant_of(value.type, value.bits));
	else if (inner != WASM_NONE)
		cut_round(body, place, inner);
	else
		cut_for_zeros(body, place);
}

static bool leaves_function(const struct body *body, uint32_t place)
{
	uint64_t depth = 0;
	for (uint32_t block = body->code.at[place].block; block != WASM_NONE;
	     block = body->code.at[block].block)
		depth++;
	return body->code.at[place].is.operand == depth;
}

/* A branch that chooses becomes a `br` to one of its targets, and a `br` out of the function a
 * `return`. */
bool jump_plainly(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	struct typed_instruction *branch = &body->code.at[edit.place];
	struct wasm_instruction *is = &branch->is;
	if (edit.variant > is->target_count)
		return false;
	if (is->opcode == OP_BR && leaves_function(body, edit.place)) {
		*is = INSTRUCTION(OP_RETURN);
		return commit(body);
	}
	if (is->opcode != OP_BR_IF && is->opcode != OP_BR_TABLE)
		return false;
	cut_last_operand(body, edit.place);
	is->opcode = OP_BR;
	is->operand = edit.variant ? is->targets[edit.variant - 1].label : is->operand;
	is->target_count = 0;
	return commit(body);
}

static bool simplify_access(struct wasm_instruction *access, uint32_t variant)
{
	const struct operation *operation = variant < 2
	                                        ? plainer_access(operation_of(access->opcode), variant)
	                                        : operation_of(access->opcode);
	if (!operation)
		return false;
	access->opcode = operation->opcode;
	access->alignment = (uint8_t)__builtin_ctz(operation->width);
	access->offset = variant == 2 ? 0 : access->offset;
	access->operand = variant == 3 ? 0 : access->operand;
	return true;
}

/*
 * Where operands go astray or registers run short, any instruction that takes them will show it. So
 * a select gives way to a sum, a `local.set` to a drop, and an operator of one operand to nothing.
 */
bool take_plainly(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	struct typed_instruction *each = &body->code.at[edit.place];
	uint32_t operand = operand_of(body, edit.place, edit.variant);
	bool keeps_type = each->last == edit.place && each->takes.count == 1 &&
	                  each->gives.count == 1 && *each->takes.at == *each->gives.at;
	if (each->is.opcode == OP_SELECT && type_at(body, edit.place) == I32 && operand != WASM_NONE) {
		cut_expression(body, operand);
		each->is.opcode = OP_I32_ADD;
	} else if (each->is.opcode == OP_LOCAL_SET && !edit.variant) {
		each->is.opcode = OP_DROP;
	} else if (keeps_type && !edit.variant) {
		cut(body, edit.place, edit.place);
	} else {
		return false;
	}
	return commit(body);
}

/* Takes away one detail of an instruction. */
bool simplify(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	struct typed_instruction *each = &body->code.at[edit.place];
	struct wasm_instruction *is = &each->is;
	uint32_t user = body->expressions[edit.place].user, second_arm = edit.place + 1;
	while (second_arm < each->last &&
	       !(body->code.at[second_arm].block == edit.place &&
	         body->code.at[second_arm].operation->effects & CLOSES_BLOCK))
		second_arm++;
	if (has_immediate(is->opcode, MEMORY_ARGUMENT))
		return simplify_access(is, edit.variant) && commit(body);
	if (edit.variant && edit.variant >= is->target_count)
		return false;
	if (is->target_count) {
		memmove(&is->targets[edit.variant], &is->targets[edit.variant + 1],
		        (--is->target_count - edit.variant) * sizeof *is->targets);
	} else if (second_arm < each->last) {
		cut(body, second_arm, each->last - 1);
	} else if (is->opcode == OP_LOCAL_TEE && user != WASM_NONE &&
	           body->code.at[user].is.opcode == OP_DROP) {
		is->opcode = OP_LOCAL_SET;
		cut(body, user, user);
	} else if (is->opcode == OP_RETURN_CALL || is->opcode == OP_RETURN_CALL_INDIRECT ||
	           is->opcode == OP_RETURN_CALL_REF) {
		is->opcode = operation_named(after(each->operation->name, "return_"))->opcode;
	} else {
		return false;
	}
	return commit(body);
}
