#include "lib/wasm/host/proposal.h"

const char *const proposal_names[PROPOSALS] = {
    [PROPOSAL_SIGN_EXTENSION] = "sign-extension",
    [PROPOSAL_SATURATION] = "saturating-float-to-int",
    [PROPOSAL_MULTI_VALUE] = "multi-value",
    [PROPOSAL_BULK_MEMORY] = "bulk-memory",
    [PROPOSAL_REFERENCE_TYPES] = "reference-types",
    [PROPOSAL_SIMD] = "simd",
    [PROPOSAL_RELAXED_SIMD] = "relaxed-simd",
    [PROPOSAL_EXTENDED_CONST] = "extended-const",
    [PROPOSAL_TAIL_CALL] = "tail-call",
    [PROPOSAL_MULTI_MEMORY] = "multi-memory",
    [PROPOSAL_MEMORY64] = "memory64",
    [PROPOSAL_TABLE64] = "table64",
    [PROPOSAL_FUNCTION_REFERENCES] = "function-references",
    [PROPOSAL_GC] = "gc",
    [PROPOSAL_EXCEPTIONS] = "exceptions",
    [PROPOSAL_TRY_TABLE] = "try-table",
    [PROPOSAL_LEGACY_TRY] = "legacy-try",
    [PROPOSAL_THREADS] = "threads",
    [PROPOSAL_WIDE_ARITHMETIC] = "wide-arithmetic",
    [PROPOSAL_CUSTOM_PAGE_SIZES] = "custom-page-sizes",
};

static const struct range {
	uint32_t first, last;
	enum proposal proposal;
} opcodes[] = {
    {0x06, 0x07, PROPOSAL_LEGACY_TRY},
    {0x06, 0x0a, PROPOSAL_EXCEPTIONS},
    {0x0a, 0x0a, PROPOSAL_TRY_TABLE},
    {0x12, 0x13, PROPOSAL_TAIL_CALL},
    {0x14, 0x15, PROPOSAL_FUNCTION_REFERENCES},
    {0x15, 0x15, PROPOSAL_TAIL_CALL},
    {0x1c, 0x1c, PROPOSAL_REFERENCE_TYPES},
    {0x1f, 0x1f, PROPOSAL_TRY_TABLE},
    {0x25, 0x26, PROPOSAL_REFERENCE_TYPES},
    {0xc0, 0xc4, PROPOSAL_SIGN_EXTENSION},
    {0xd0, 0xd2, PROPOSAL_REFERENCE_TYPES},
    {0xd3, 0xd3, PROPOSAL_GC},
    {0xd4, 0xd6, PROPOSAL_FUNCTION_REFERENCES},
    {0xfb0000, 0xfbffff, PROPOSAL_GC},
    {0xfc0000, 0xfc0007, PROPOSAL_SATURATION},
    {0xfc0008, 0xfc000e, PROPOSAL_BULK_MEMORY},
    {0xfc000f, 0xfc0011, PROPOSAL_REFERENCE_TYPES},
    {0xfc0013, 0xfc0016, PROPOSAL_WIDE_ARITHMETIC},
    {0xfd0000, 0xfdffff, PROPOSAL_SIMD},
    {0xfd0100, 0xfdffff, PROPOSAL_RELAXED_SIMD},
    {0xfe0000, 0xfeffff, PROPOSAL_THREADS},
};

static uint32_t when(bool condition, enum proposal proposal)
{
	return condition ? ONLY(proposal) : 0;
}

static uint32_t of_code(struct bytes code, bool is_constant)
{
	enum { OP_I32_ADD = 0x6a, OP_I64_MUL = 0x7e };
	uint32_t used = 0;
	for (struct cursor in = cursor_over(code); in.at != in.end;) {
		uint32_t opcode = wasm_next_instruction(&in).opcode;
		for (const struct range *range = opcodes; range < opcodes + COUNT(opcodes); range++)
			used |= when(opcode >= range->first && opcode <= range->last, range->proposal);
		used |= when(is_constant && opcode >= OP_I32_ADD && opcode <= OP_I64_MUL,
		             PROPOSAL_EXTENDED_CONST);
	}
	return used;
}

static uint32_t of_type(enum value_type type)
{
	return when(type == V128, PROPOSAL_SIMD) | when(type == EXNREF, PROPOSAL_TRY_TABLE) |
	       when(type == ANYREF, PROPOSAL_GC);
}

static bool begins_typed_reference(struct cursor *in)
{
	enum { REF_NULL_TYPE = 0x63, REF_TYPE = 0x64 };
	uint8_t code = cursor_byte(in);
	return code == REF_NULL_TYPE || code == REF_TYPE;
}

static uint32_t of_types(struct wasm_types types)
{
	uint32_t used = 0;
	struct cursor in = cursor_over(types.encoded);
	cursor_unsigned(&in);
	for (uint32_t i = 0; i < types.count; i++)
		used |=
		    of_type(types.at[i]) | when(begins_typed_reference(&in), PROPOSAL_FUNCTION_REFERENCES);
	return used;
}

static uint32_t of_entity(enum wasm_kind kind, const struct wasm_entity *entity)
{
	struct cursor type = cursor_over(entity->encoded_type);
	bool has_value_type = kind == KIND_TABLE || kind == KIND_GLOBAL;
	return of_code(entity->code, kind != KIND_FUNCTION) | of_type(entity->type) |
	       when(has_value_type && begins_typed_reference(&type), PROPOSAL_FUNCTION_REFERENCES) |
	       when(entity->is_64, kind == KIND_TABLE ? PROPOSAL_TABLE64 : PROPOSAL_MEMORY64) |
	       when(entity->is_shared, PROPOSAL_THREADS) |
	       when(entity->has_byte_pages, PROPOSAL_CUSTOM_PAGE_SIZES) |
	       when(kind == KIND_TAG, PROPOSAL_EXCEPTIONS);
}

uint32_t proposals_used_by(const struct wasm_module *module)
{
	uint32_t used = when(module->entities[KIND_MEMORY].count > 1, PROPOSAL_MULTI_MEMORY);
	FOR_EACH (signature, module->signatures)
		used |= of_types(signature->params) | of_types(signature->results) |
		        when(signature->results.count > 1, PROPOSAL_MULTI_VALUE) |
		        when(!signature->is_function, PROPOSAL_GC);
	for (enum wasm_kind kind = 0; kind < KINDS; kind++)
		FOR_EACH (entity, module->entities[kind])
			used |= of_entity(kind, entity);
	FOR_EACH (segment, module->elements)
		used |= of_code(segment->offset, true);
	FOR_EACH (segment, module->data)
		used |= of_code(segment->offset, true);
	return used;
}
