/* Edits of a function's variables and signature, and of its calls. */
#include "findings/wast-reduce/edit.h"

void cut_operands(struct draft *draft, struct wasm_instruction like, uint32_t index)
{
	for (uint32_t function = 0; function < draft->module->entities[KIND_FUNCTION].count;
	     function++) {
		struct body body;
		bool is_open = body_open(&body, draft->module, function);
		for (uint32_t place = 0; is_open && place + 1 < body.code.count; place++) {
			struct wasm_instruction *each = &body.code.at[place].is;
			bool is_like = each->opcode == like.opcode ||
			               (each->opcode == OP_RETURN_CALL && like.opcode == OP_CALL);
			if (is_like && each->operand == like.operand &&
			    operand_of(&body, place, index) != WASM_NONE)
				cut_expression(&body, operand_of(&body, place, index));
		}
		if (body.first_changed != WASM_NONE)
			commit(&body);
		body_close(&body);
	}
}

static void drop_parameter(struct draft *draft, uint32_t function, uint32_t index)
{
	FOR_EACH (entry, draft->script)
		if (invokes(draft, entry, function)) {
			value_list arguments = arguments_of(entry);
			KEEP_ITEMS(arguments, i != index);
			set_arguments(entry, arguments);
		}
	struct wasm_signature signature = *wasm_signature_of(draft->module, function);
	set_signature(draft->module, function,
	              without_type(draft->module, exact_types(signature.params), index),
	              exact_types(signature.results));
}

static void drop_local(struct wasm_entity *function, uint32_t index)
{
	struct wasm_locals *run = function->locals.at;
	for (; index >= run->count; run++)
		index -= run->count;
	run->count--;
	KEEP_ITEMS(function->locals, function->locals.at[i].count);
}

/* One that nothing uses. */
bool drop_variable(struct draft *draft, struct edit edit)
{
	uint32_t function = edit.within,
	         params = wasm_signature_of(draft->module, function)->params.count;
	if (edit.place >= count_locals(draft->module, function))
		return false;
	FOR_EACH (each, draft->body.code)
		if (has_immediate(each->is.opcode, LOCAL_INDEX) && each->is.operand == edit.place)
			return false;
	/* Its own calls lose an operand too, which only the code as it is can tell. */
	struct body *body = &draft->body;
	for (uint32_t place = 0; place + 1 < body->code.count; place++) {
		struct wasm_instruction *each = &body->code.at[place].is;
		each->operand -= has_immediate(each->opcode, LOCAL_INDEX) && each->operand > edit.place;
		if (edit.place < params && effects_of(each->opcode) & CALLS &&
		    has_immediate(each->opcode, FUNCTION_INDEX) && each->operand == function &&
		    operand_of(body, place, edit.place) != WASM_NONE)
			cut_expression(body, operand_of(body, place, edit.place));
	}
	if (edit.place < params)
		cut_operands(draft, INSTRUCTION(OP_CALL, function), edit.place);
	commit(body);
	if (edit.place < params)
		drop_parameter(draft, function, edit.place);
	else
		drop_local(&draft->module->entities[KIND_FUNCTION].at[function], edit.place - params);
	return true;
}

/* Of a function that ends with an expression for each. The place counts its results. */
bool drop_result(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	struct wasm_signature signature = *wasm_signature_of(draft->module, body->function);
	uint32_t result = signature.results.count;
	for (uint32_t place = (uint32_t)body->code.count - 1; edit.place < result && place--;) {
		if (body->code.at[place].block != WASM_NONE || body->expressions[place].user != WASM_NONE ||
		    type_at(body, place) == NO_TYPE || --result != edit.place)
			continue;
		cut_expression(body, place);
		commit(body);
		set_signature(draft->module, body->function, exact_types(signature.params),
		              without_type(draft->module, exact_types(signature.results), result));
		return true;
	}
	return false;
}

/* Moves the value that a local is set to, to a place where it is read. */
bool forward_local(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	struct wasm_instruction set = body->code.at[edit.place].is;
	uint32_t value = set.opcode == OP_LOCAL_SET ? operand_of(body, edit.place, 0) : WASM_NONE;
	for (uint32_t place = edit.place; value != WASM_NONE && place < body->code.count; place++) {
		struct wasm_instruction later = body->code.at[place].is;
		if (later.opcode == OP_LOCAL_GET && later.operand == set.operand && !edit.variant--) {
			insert_copy(body, place, body, body->expressions[value].start,
			            body->code.at[value].last);
			cut(body, place, place);
			cut_expression(body, edit.place);
			return commit(body);
		}
	}
	return false;
}

/* Each read of a parameter becomes its argument, and each local one of the caller's. */
bool inline_call(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body, callee = {0};
	const struct typed_instruction *call = &body->code.at[edit.place];
	uint32_t function = (uint32_t)call->is.operand, params = call->takes.count,
	         first_local = count_locals(draft->module, body->function);
	bool applies = call->is.opcode == OP_CALL && function != body->function &&
	               body->expressions[edit.place].start != WASM_NONE &&
	               body_open(&callee, draft->module, function);
	for (uint32_t place = 0; applies && place + 1 < callee.code.count; place++) {
		struct wasm_instruction *each = &callee.code.at[place].is;
		uint32_t argument =
		    is_parameter(&callee, place) ? operand_of(body, edit.place, each->operand) : WASM_NONE;
		if (argument != WASM_NONE) {
			insert_copy(body, edit.place, body, body->expressions[argument].start,
			            body->code.at[argument].last);
			continue;
		}
		if (has_immediate(each->opcode, LOCAL_INDEX))
			each->operand += first_local - (uint64_t)params;
		insert_copy(body, edit.place, &callee, place, place);
	}
	for (uint32_t local = params; applies && local < count_locals(draft->module, function); local++)
		add_local(draft->module, body->function, type_of_local(draft->module, function, local));
	if (applies) {
		cut_expression(body, edit.place);
		commit(body);
	}
	body_close(&callee);
	return applies;
}

/* The variant picks among the functions that have the signature. */
bool call_directly(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	struct wasm_instruction *call = &body->code.at[edit.place].is;
	if (call->opcode != OP_CALL_INDIRECT && call->opcode != OP_CALL_REF)
		return false;
	for (uint32_t function = 0; function < count_parts(draft->module, KIND_FUNCTION); function++)
		if (function != body->function &&
		    wasm_same_signature(wasm_signature_of(draft->module, function),
		                        &draft->module->signatures.at[call->operand]) &&
		    !edit.variant--) {
			cut_last_operand(body, edit.place);
			*call = INSTRUCTION(OP_CALL, function);
			return commit(body);
		}
	return false;
}

/*
 * A trap may only show which way control went. So each instruction that may trap returns a number
 * of its own instead, and the function otherwise returns 0.
 */
bool return_for_traps(struct draft *draft, struct edit edit)
{
	if (edit.within != KIND_FUNCTION || !open_function(draft, edit.place))
		return false;
	struct body *body = &draft->body;
	uint32_t end = (uint32_t)body->code.count - 1, traps = 0;
	for (uint32_t place = end; place--;) {
		if (body->expressions[place].is_cut || !(body->code.at[place].operation->effects & TRAPS))
			continue;
		replace(body, place, INSTRUCTION(OP_I32_CONST, ++traps));
		insert(body, place, INSTRUCTION(OP_RETURN));
	}
	if (!traps)
		return false;
	struct wasm_signature signature = *wasm_signature_of(draft->module, body->function);
	for (uint32_t place = 0; place < end; place++)
		if (body->code.at[place].is.opcode == OP_RETURN && !body->expressions[place].is_cut)
			insert(body, place, INSTRUCTION(OP_I32_CONST, 0));
	for (uint32_t i = 0; i < signature.results.count; i++)
		insert(body, end, INSTRUCTION(OP_DROP));
	insert(body, end, INSTRUCTION(OP_I32_CONST, 0));
	commit(body);
	set_signature(draft->module, body->function, exact_types(signature.params), TYPES(I32));
	return true;
}
