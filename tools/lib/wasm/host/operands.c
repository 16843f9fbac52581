/* The types that an instruction takes and gives: its row's, and those of its signature or label. */
#include "lib/wasm/host/operands.h"

static void require(struct typer *typer, bool condition)
{
	typer->has_failed |= !condition;
}

wasm_type operand_at(struct typer *typer, size_t depth)
{
	const struct frame *frame = &typer->frames.at[typer->frames.count - 1];
	if (depth < typer->stack.count - frame->height)
		return typer->stack.at[typer->stack.count - 1 - depth];
	require(typer, frame->is_dead);
	return BOTTOM_TYPE;
}

struct type_list results_of(const struct frame *frame)
{
	return frame->only_result == NO_TYPE ? frame->results
	                                     : (struct type_list){&frame->only_result, 1};
}

const struct wasm_signature *signature_at(struct typer *typer, uint64_t index)
{
	static const struct wasm_signature none;
	require(typer, index < typer->module->signatures.count);
	return typer->has_failed ? &none : &typer->module->signatures.at[index];
}

static const struct wasm_entity *entity_at(struct typer *typer, enum wasm_kind kind, uint64_t index)
{
	static const struct wasm_entity none;
	require(typer, index < typer->module->entities[kind].count);
	return typer->has_failed ? &none : wasm_entity(typer->module, kind, (uint32_t)index);
}

struct type_list values_of_tag(struct typer *typer, uint64_t tag)
{
	return exact_types(signature_at(typer, entity_at(typer, KIND_TAG, tag)->signature)->params);
}

static struct type_list values_of_label(struct typer *typer, uint64_t label)
{
	require(typer, label < typer->frames.count);
	if (typer->has_failed)
		return NO_TYPES;
	const struct frame *frame = &typer->frames.at[typer->frames.count - 1 - label];
	return frame->opcode == OP_LOOP ? frame->params : results_of(frame);
}

static wasm_type address_type(struct typer *typer, uint8_t immediate, uint64_t index)
{
	return entity_at(typer, immediate == TABLE_INDEX ? KIND_TABLE : KIND_MEMORY, index)->is_64
	           ? I64
	           : I32;
}

static wasm_type content_type(struct typer *typer, struct wasm_instruction instruction)
{
	uint8_t immediate = *immediates_of(instruction.opcode);
	if (immediate == LOCAL_INDEX)
		return type_of_local(typer->module, typer->function, instruction.operand);
	if (immediate != TYPE_INDEX)
		return entity_at(typer, (enum wasm_kind)(immediate - FUNCTION_INDEX), instruction.operand)
		    ->exact_type;
	const struct wasm_signature *type = signature_at(typer, instruction.operand);
	uint64_t field = has_immediate(instruction.opcode, FIELD_INDEX) ? instruction.second : 0;
	return field < type->fields.count ? unpacked(type->fields.at[field].type) : NO_TYPE;
}

static wasm_type named_type(struct typer *typer, uint64_t index)
{
	signature_at(typer, index);
	return reference_to(typer->has_failed ? 0 : (uint32_t)index);
}

static wasm_type type_of_any(struct typer *typer, uint32_t opcode)
{
	if (opcode != OP_SELECT)
		return operand_at(typer, 0);
	wasm_type type =
	    operand_at(typer, 1) == BOTTOM_TYPE ? operand_at(typer, 2) : operand_at(typer, 1);
	require(typer, !is_reference(type));
	return type;
}

/* The type that one of a row's stands for. */
static wasm_type resolve(struct typer *typer, struct wasm_instruction instruction, wasm_type type)
{
	const uint8_t *kinds = immediates_of(instruction.opcode);
	switch (type) {
	case ADDRESS:
		return address_type(typer, kinds[0], instruction.operand);
	case SECOND_ADDRESS:
		return address_type(typer, kinds[1], instruction.second);
	case NARROWER_ADDRESS:
		return resolve(typer, instruction, ADDRESS) == I32
		           ? I32
		           : resolve(typer, instruction, SECOND_ADDRESS);
	case CONTENT:
		return content_type(typer, instruction);
	case REFERENCE:
		return named_type(typer, instruction.operand);
	case SECOND_REFERENCE:
		return named_type(typer, instruction.second);
	case NEW_REFERENCE:
		return NON_NULL |
		       named_type(typer,
		                  instruction.opcode == OP_REF_FUNC
		                      ? entity_at(typer, KIND_FUNCTION, instruction.operand)->signature
		                      : instruction.operand);
	case GIVEN_TYPE:
		return instruction.type;
	case TOP_TYPE:
		return wasm_top_type(typer->module, instruction.type);
	case ANY_TYPE:
		return type_of_any(typer, instruction.opcode);
	default:
		return type & NON_NULL ? NON_NULL | resolve(typer, instruction, nullable(type)) : type;
	}
}

static void take(struct typer *typer, struct type_list types)
{
	FOR_EACH (type, types)
		APPEND(typer->takes, *type);
}

static void give(struct typer *typer, struct type_list types)
{
	FOR_EACH (type, types)
		APPEND(typer->gives, *type);
}

static void require_fit(struct typer *typer, struct type_list types, struct type_list wanted)
{
	require(typer, types.count == wanted.count);
	for (uint32_t i = 0; i < types.count && !typer->has_failed; i++)
		require(typer, is_subtype(typer->module, types.at[i], wanted.at[i]));
}

static void add_call(struct typer *typer, struct wasm_instruction call, bool is_tail_call)
{
	const struct wasm_signature *signature =
	    signature_at(typer, has_immediate(call.opcode, FUNCTION_INDEX)
	                            ? entity_at(typer, KIND_FUNCTION, call.operand)->signature
	                            : call.operand);
	require(typer, signature->is_function);
	take(typer, exact_types(signature->params));
	if (is_tail_call)
		require_fit(typer, exact_types(signature->results), results_of(typer->frames.at));
	else
		give(typer, exact_types(signature->results));
}

/* The label's last value is the reference that is tested. */
static void add_branch_with_reference(struct typer *typer, uint64_t label, wasm_type passed,
                                      wasm_type kept)
{
	struct type_list values = values_of_label(typer, label);
	require(typer, values.count && is_subtype(typer->module, passed, values.at[values.count - 1]));
	values.count -= values.count > 0;
	take(typer, values);
	give(typer, values);
	give(typer, (struct type_list){&kept, kept != NO_TYPE});
}

/* Each label must take the operands. The default's values are checked as any that are taken. */
static void add_table_branch(struct typer *typer, struct wasm_instruction branch)
{
	take(typer, values_of_label(typer, branch.operand));
	for (uint32_t i = 0; i < branch.target_count; i++) {
		struct type_list values = values_of_label(typer, branch.targets[i].label);
		require(typer, values.count == typer->takes.count);
		for (uint32_t k = 0; k < values.count && !typer->has_failed; k++)
			require(typer,
			        is_subtype(typer->module, operand_at(typer, values.count - k), values.at[k]));
	}
}

static void check_handlers(struct typer *typer, struct wasm_instruction try_table)
{
	for (uint32_t i = 0; i < try_table.target_count; i++) {
		struct wasm_target handler = try_table.targets[i];
		struct type_list wanted = values_of_label(typer, handler.label);
		if (handler.kind == CATCH_TAG_REF || handler.kind == CATCH_ALL_REF) {
			require(typer, wanted.count && nullable(wanted.at[wanted.count - 1]) == EXNREF);
			wanted.count -= wanted.count > 0;
		}
		require_fit(typer, handler.kind < CATCH_ALL ? values_of_tag(typer, handler.tag) : NO_TYPES,
		            wanted);
	}
}

static void add_block(struct typer *typer, struct wasm_instruction block)
{
	if (block.type == BY_SIGNATURE) {
		take(typer, exact_types(signature_at(typer, block.operand)->params));
		give(typer, exact_types(signature_at(typer, block.operand)->results));
	} else {
		give(typer, (struct type_list){&block.type, block.type != NO_TYPE});
	}
	check_handlers(typer, block);
}

static void add_fields(struct typer *typer, struct wasm_instruction creation)
{
	enum { MOST_ELEMENTS = 10000 }; /* the limit of the JavaScript API */
	if (creation.opcode == OP_STRUCT_NEW)
		FOR_EACH (field, signature_at(typer, creation.operand)->fields)
			APPEND(typer->takes, unpacked(field->type));
	require(typer, creation.second <= MOST_ELEMENTS);
	for (uint64_t i = 0; i < creation.second && !typer->has_failed; i++)
		APPEND(typer->takes, content_type(typer, creation));
}

/* These lie under the operands and results that a row lists. */
static void add_lower_operands(struct typer *typer, struct wasm_instruction instruction)
{
	/* What is left when a cast fails is not null if a null would have passed. */
	wasm_type rest = instruction.type | (~instruction.cast_type & NON_NULL);
	if (has_immediate(instruction.opcode, CAST))
		require(typer, is_subtype(typer->module, instruction.cast_type, instruction.type));
	switch (instruction.opcode) {
	case OP_BR_IF:
	case OP_BR_ON_NULL:
		give(typer, values_of_label(typer, instruction.operand));
		/* fall through */
	case OP_BR:
		take(typer, values_of_label(typer, instruction.operand));
		break;
	case OP_BR_TABLE:
		add_table_branch(typer, instruction);
		break;
	case OP_BR_ON_NON_NULL:
		add_branch_with_reference(typer, instruction.operand, NON_NULL | operand_at(typer, 0),
		                          NO_TYPE);
		break;
	case OP_BR_ON_CAST:
		add_branch_with_reference(typer, instruction.operand, instruction.cast_type, rest);
		break;
	case OP_BR_ON_CAST_FAIL:
		add_branch_with_reference(typer, instruction.operand, rest, instruction.cast_type);
		break;
	case OP_RETURN:
		take(typer, results_of(typer->frames.at));
		break;
	case OP_THROW:
		take(typer, values_of_tag(typer, instruction.operand));
		break;
	case OP_STRUCT_NEW:
	case OP_ARRAY_NEW_FIXED:
		add_fields(typer, instruction);
		break;
	case OP_REF_IS_NULL:
	case OP_REF_AS_NON_NULL:
		require(typer, operand_at(typer, 0) > V128);
		break;
	default:
		break;
	}
}

void find_operands(struct typer *typer, struct wasm_instruction instruction)
{
	const struct operation *row = operation_of(instruction.opcode);
	typer->takes.count = typer->gives.count = 0;
	if (row->effects & CLOSES_BLOCK)
		return;
	if (row->effects & CALLS)
		add_call(typer, instruction, row->effects & JUMPS);
	else if (row->effects & OPENS_BLOCK)
		add_block(typer, instruction);
	else
		add_lower_operands(typer, instruction);

	for (size_t i = 0; i < row->take_count; i++)
		require(typer, APPEND(typer->takes, resolve(typer, instruction, row->takes[i])) != NO_TYPE);
	for (size_t i = 0; i < row->give_count; i++)
		require(typer, APPEND(typer->gives, resolve(typer, instruction, row->gives[i])) != NO_TYPE);
	if (instruction.opcode == OP_ANY_CONVERT_EXTERN || instruction.opcode == OP_EXTERN_CONVERT_ANY)
		*typer->gives.at |=
		    operand_at(typer, 0) == BOTTOM_TYPE ? NON_NULL : operand_at(typer, 0) & NON_NULL;
}
