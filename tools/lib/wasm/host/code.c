#include "lib/wasm/host/code.h"

static void encode_heap_type(struct text *out, wasm_type type)
{
	if (is_defined_type(type))
		encode_signed(out, index_of_type(type));
	else
		text_add_byte(out, wasm_type_codes[nullable(type)]);
}

void encode_type(struct text *out, wasm_type type)
{
	if (type > NO_TYPE)
		text_add_byte(out, type & NON_NULL ? CODE_OF_NON_NULL : CODE_OF_NULLABLE);
	encode_heap_type(out, type);
}

static void encode_bits(struct text *out, uint64_t bits, size_t size)
{
	for (size_t i = 0; i < size; i++)
		text_add_byte(out, (uint8_t)(bits >> 8 * i));
}

static void encode_memory_argument(struct text *out, struct wasm_instruction access)
{
	enum { NAMES_MEMORY = 0x40 };
	text_add_byte(out, access.alignment | (access.operand ? NAMES_MEMORY : 0));
	if (access.operand)
		encode_unsigned(out, access.operand);
	encode_unsigned(out, access.offset);
}

static void encode_targets(struct text *out, struct wasm_instruction instruction)
{
	encode_unsigned(out, instruction.target_count);
	for (uint32_t i = 0; i < instruction.target_count; i++) {
		struct wasm_target target = instruction.targets[i];
		if (instruction.opcode == OP_TRY_TABLE)
			text_add_byte(out, (uint8_t)target.kind);
		if (instruction.opcode == OP_TRY_TABLE && target.kind < CATCH_ALL)
			encode_unsigned(out, target.tag);
		encode_unsigned(out, target.label);
	}
}

static void encode_cast(struct text *out, struct wasm_instruction cast)
{
	text_add_byte(out, (cast.type & NON_NULL ? 0 : 1) | (cast.cast_type & NON_NULL ? 0 : 2));
	encode_unsigned(out, cast.operand);
	encode_heap_type(out, cast.type);
	encode_heap_type(out, cast.cast_type);
}

void encode_instruction(struct text *code, struct wasm_instruction instruction)
{
	uint32_t opcode = instruction.opcode;
	text_add_byte(code, (uint8_t)(opcode >> 16 ? opcode >> 16 : opcode));
	if (opcode >> 16)
		encode_unsigned(code, opcode & 0xffff);
	const uint8_t *kinds = immediates_of(opcode);
	for (size_t i = 0; kinds[i] != NO_IMMEDIATE; i++) {
		uint64_t number = i ? instruction.second : instruction.operand;
		switch (kinds[i]) {
		case INTEGER:
			encode_signed(code, opcode == OP_I32_CONST ? (int32_t)number : (int64_t)number);
			break;
		case FOUR_BYTES:
		case EIGHT_BYTES:
		case SIXTEEN_BYTES:
			encode_bits(code, instruction.operand, kinds[i] == FOUR_BYTES ? 4 : 8);
			encode_bits(code, instruction.second, kinds[i] == SIXTEEN_BYTES ? 8 : 0);
			break;
		case LANE_INDEX:
			text_add_byte(code, instruction.lane);
			break;
		case MEMORY_ARGUMENT:
			encode_memory_argument(code, instruction);
			break;
		case HEAP_TYPE:
			encode_heap_type(code, instruction.type);
			break;
		case RESULT_TYPE:
			encode_unsigned(code, 1);
			encode_type(code, instruction.type);
			break;
		case BLOCK_TYPE:
			if (instruction.type == BY_SIGNATURE)
				encode_signed(code, (int64_t)number);
			else
				encode_type(code, instruction.type);
			break;
		case LABELS:
			encode_targets(code, instruction);
			encode_unsigned(code, number);
			break;
		case CATCHES:
			encode_targets(code, instruction);
			break;
		case CAST:
			encode_cast(code, instruction);
			break;
		default:
			encode_unsigned(code, number);
		}
	}
}

struct wasm_instruction constant_of(wasm_type type, struct value bits)
{
	if (type > V128)
		return INSTRUCTION(OP_REF_NULL, .type = nullable(type));
	return INSTRUCTION(type == V128 ? OP_V128_CONST : OP_I32_CONST + type, bits.low, bits.high);
}
