#include "findings/wast-reduce/measure.h"

#include "lib/record/shape.h"

enum { PART = 1000, OPERATOR = 1000, TRIVIAL = 500, PARAMETER = 300, LEAF = 100, DETAIL = 10 };

uint64_t plain_number(enum value_type type, uint32_t index)
{
	static const uint64_t numbers[][PLAIN_NUMBERS] = {
	    [I32] = {0, 1, 2, UINT32_MAX},
	    [I64] = {0, 1, 2, UINT64_MAX},
	    [F32] = {0, 0x3f800000, 0x40000000, 0xbf800000},
	    [F64] = {0, 0x3ff0000000000000, 0x4000000000000000, 0xbff0000000000000},
	};
	return numbers[type][index];
}

bool have_same_signature(const struct operation *a, const struct operation *b)
{
	return a->take_count == b->take_count && a->give_count == b->give_count &&
	       !memcmp(a->takes, b->takes, sizeof a->takes) &&
	       !memcmp(a->gives, b->gives, sizeof a->gives) &&
	       !memcmp(immediates_of(a->opcode), immediates_of(b->opcode), 2);
}

/* The whole value first, then the narrowest, with unsigned before signed; and atomics last. */
static uint32_t rank_of_access(const struct operation *access)
{
	if (!has_immediate(access->opcode, MEMORY_ARGUMENT) || has_word("loads stores", access->family))
		return 0;
	return 2 * access->width + !strstr(access->name, "_u") +
	       (access->proposals & ONLY(PROPOSAL_THREADS) ? 20 : 0);
}

const struct operation *plainer_access(const struct operation *access, uint32_t index)
{
	for (uint32_t rank = 0; rank < rank_of_access(access); rank++)
		FOR_EACH_OPERATION (other)
			if (have_same_signature(access, other) && rank_of_access(other) == rank && !index--)
				return other;
	return NULL;
}

static uint64_t cost_of_number(enum value_type type, uint64_t bits)
{
	for (uint32_t i = 0; i < PLAIN_NUMBERS; i++)
		if (bits == plain_number(type, i))
			return i;
	return PLAIN_NUMBERS + (uint64_t)(64 - __builtin_clzll(bits)) / 4 +
	       (uint64_t)__builtin_popcountll(bits) / 4;
}

static uint64_t cost_of_type(wasm_type type)
{
	return type == I32 || type == NO_TYPE ? 0 : 4 * DETAIL;
}

static uint64_t cost_of_value(struct typed_value value)
{
	uint64_t cost = cost_of_type(value.type);
	for (uint32_t shift = 0; value.type == V128 && shift < 128; shift += 32)
		cost += cost_of_number(I32, lane_at(value.bits, shift, false));
	return cost + (value.type < V128 ? cost_of_number(value.type, value.bits.low) : 0);
}

/* A constant is plainer than a parameter, and that than a local. */
static uint64_t cost_of_instruction(struct wasm_instruction instruction, uint32_t params)
{
	const struct operation *operation = operation_of(instruction.opcode);
	if (is_constant(operation))
		return LEAF + cost_of_value(value_of_constant(instruction));
	if (operation->effects & CLOSES_BLOCK)
		return instruction.opcode == OP_END ? 0 : LEAF;
	bool reads_parameter = instruction.opcode == OP_LOCAL_GET && instruction.operand < params;
	uint64_t cost = reads_parameter                               ? PARAMETER
	                : has_word("drop nop block", operation->name) ? TRIVIAL
	                                                              : OPERATOR;
	if (has_immediate(instruction.opcode, MEMORY_ARGUMENT))
		cost += rank_of_access(operation) + (instruction.offset ? 2 * DETAIL : 0) +
		        (instruction.operand != 0) + (1U << instruction.alignment % 32 != operation->width);
	return cost + cost_of_type(instruction.type) +
	       (operation->effects & CALLS && operation->effects & JUMPS) +
	       (instruction.opcode == OP_LOCAL_TEE || instruction.opcode == OP_BR) +
	       DETAIL * instruction.target_count;
}

static uint64_t cost_of_code(struct bytes code, uint32_t params)
{
	uint64_t cost = 0;
	for (struct cursor in = cursor_over(code); in.at != in.end;) {
		struct wasm_instruction next = wasm_next_with_targets(&in);
		cost += cost_of_instruction(next, params);
		free(next.targets);
	}
	return cost;
}

static uint64_t cost_of_definition(const struct wasm_signature *type)
{
	uint64_t cost = type->is_open + (type->supertype ? LEAF : 0);
	for (uint32_t i = 0; i < type->params.count; i++)
		cost += LEAF + cost_of_type(type->params.exact[i]);
	for (uint32_t i = 0; i < type->results.count; i++)
		cost += LEAF + cost_of_type(type->results.exact[i]);
	FOR_EACH (field, type->fields)
		cost += LEAF + cost_of_type(field->type);
	return cost;
}

static uint64_t cost_of_entity(const struct wasm_module *module, enum wasm_kind kind,
                               const struct wasm_entity *entity)
{
	uint32_t params =
	    kind == KIND_FUNCTION ? module->signatures.at[entity->signature].params.count : 0;
	uint64_t cost = PART + cost_of_code(entity->code, params) + cost_of_type(entity->exact_type) +
	                entity->is_shared;
	if (kind == KIND_MEMORY || kind == KIND_TABLE)
		cost += (entity->is_64 ? LEAF : 0) + (entity->maximum != UINT64_MAX);
	if (kind == KIND_FUNCTION)
		cost += cost_of_definition(&module->signatures.at[entity->signature]);
	FOR_EACH (run, entity->locals)
		cost += run->count * (LEAF + cost_of_type(run->type));
	return cost;
}

static uint64_t cost_of_segment(const struct wasm_segment *segment)
{
	/* One that only declares functions comes and goes with the sweep. */
	return (segment->is_declared ? 1 : PART) + cost_of_code(segment->offset, 0) +
	       segment->data.size + DETAIL * segment->functions.count;
}

static uint64_t cost_of_module(const struct wasm_module *module)
{
	uint64_t cost = LEAF * ((uint64_t)module->exports.count + module->recursive_groups.count) +
	                PART * ((uint64_t)module->imports.count + (module->start != WASM_NONE));
	/* A signature counts where it is used, and a little by itself. */
	FOR_EACH (type, module->signatures)
		cost += type->is_function ? 1 + type->is_open + cost_of_definition(type) / DETAIL
		                          : PART + cost_of_definition(type);
	for (enum wasm_kind kind = 0; kind < KINDS; kind++)
		FOR_EACH (entity, module->entities[kind])
			cost += cost_of_entity(module, kind, entity);
	FOR_EACH (segment, module->elements)
		cost += cost_of_segment(segment);
	FOR_EACH (segment, module->data)
		cost += cost_of_segment(segment);
	return cost;
}

uint64_t cost_of(const struct excerpt *script)
{
	uint64_t cost = 0;
	FOR_EACH (entry, *script) {
		struct wasm_module *module = module_read(text_bytes(&entry->binary));
		value_list arguments = arguments_of(entry);
		cost += PART + (module ? cost_of_module(module) : entry->binary.size * PART);
		FOR_EACH (value, arguments)
			cost += LEAF + cost_of_value(*value);
		free(arguments.at);
		module_free(module);
	}
	return cost;
}
