#include "lib/wasm/instruction.h"

#include "lib/wasm/opcode.h"

static uint64_t read_bits(struct cursor *in, size_t size)
{
	struct bytes bytes = cursor_take(in, size);
	uint64_t bits = 0;
	for (size_t i = 0; i < bytes.size; i++)
		bits |= (uint64_t)bytes.data[i] << 8 * i;
	return bits;
}

static void read_memory_argument(struct cursor *in, struct wasm_instruction *instruction)
{
	enum { NAMES_MEMORY = 0x40 };
	uint64_t flags = cursor_unsigned(in);
	instruction->alignment = flags % NAMES_MEMORY;
	instruction->operand = flags & NAMES_MEMORY ? cursor_unsigned(in) : 0;
	instruction->offset = cursor_unsigned(in);
}

static void read_block_type(struct cursor *in, struct wasm_instruction *instruction)
{
	struct cursor ahead = *in;
	if (cursor_signed(&ahead) >= 0) {
		instruction->type = BY_SIGNATURE;
		instruction->operand = (uint64_t)cursor_signed(in);
	} else {
		instruction->type = cursor_accept(in, wasm_type_codes[NO_TYPE]) ? NO_TYPE : cursor_type(in);
	}
}

static void read_targets(struct cursor *in, struct wasm_instruction *instruction, bool keeps_them)
{
	uint32_t count = cursor_count(in);
	if (keeps_them) {
		instruction->targets = allocate(count, sizeof *instruction->targets);
		instruction->target_count = count;
	}
	for (uint32_t i = 0; i < count; i++) {
		struct wasm_target target = {0};
		if (instruction->opcode == OP_TRY_TABLE) {
			target.kind = cursor_index(in, CATCH_ALL_REF + 1);
			target.tag = target.kind < CATCH_ALL ? (uint32_t)cursor_unsigned(in) : 0;
		}
		target.label = (uint32_t)cursor_unsigned(in);
		if (keeps_them)
			instruction->targets[i] = target;
	}
}

static void read_cast(struct cursor *in, struct wasm_instruction *instruction)
{
	uint8_t nullables = cursor_byte(in);
	instruction->operand = cursor_unsigned(in);
	instruction->type = cursor_heap_type(in) | (nullables & 1 ? 0 : NON_NULL);
	instruction->cast_type = cursor_heap_type(in) | (nullables & 2 ? 0 : NON_NULL);
}

static struct wasm_instruction read_instruction(struct cursor *in, bool keeps_targets)
{
	struct wasm_instruction next = {.opcode = cursor_byte(in)};
	if (next.opcode >= FIRST_PREFIX)
		next.opcode = next.opcode << 16 | cursor_index(in, OPCODES_OF_A_PREFIX);
	const uint8_t *kinds = immediates_of(next.opcode);
	if (!kinds) {
		cursor_fail(in);
		return (struct wasm_instruction){.opcode = OP_UNREACHABLE};
	}
	for (size_t i = 0; kinds[i] != NO_IMMEDIATE; i++) {
		uint64_t *number = i ? &next.second : &next.operand;
		switch (kinds[i]) {
		case INTEGER:
			*number = (uint64_t)cursor_signed(in);
			break;
		case FOUR_BYTES:
		case EIGHT_BYTES:
		case SIXTEEN_BYTES:
			next.operand = read_bits(in, kinds[i] == FOUR_BYTES ? 4 : 8);
			next.second = read_bits(in, kinds[i] == SIXTEEN_BYTES ? 8 : 0);
			break;
		case LANE_INDEX:
			next.lane = cursor_byte(in);
			break;
		case MEMORY_ARGUMENT:
			read_memory_argument(in, &next);
			break;
		case HEAP_TYPE:
			next.type = cursor_heap_type(in);
			break;
		case RESULT_TYPE:
			for (uint32_t count = cursor_count(in); count; count--)
				next.type = cursor_type(in);
			break;
		case BLOCK_TYPE:
			read_block_type(in, &next);
			break;
		case LABELS:
			read_targets(in, &next, keeps_targets);
			*number = cursor_unsigned(in);
			break;
		case CATCHES:
			read_targets(in, &next, keeps_targets);
			break;
		case CAST:
			read_cast(in, &next);
			break;
		default:
			*number = cursor_unsigned(in);
		}
	}
	return next;
}

struct wasm_instruction wasm_next_instruction(struct cursor *in)
{
	return read_instruction(in, false);
}

struct wasm_instruction wasm_next_with_targets(struct cursor *in)
{
	return read_instruction(in, true);
}
