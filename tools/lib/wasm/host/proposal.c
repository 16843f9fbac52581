#include "lib/wasm/host/proposal.h"

#include "lib/wasm/host/code.h"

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
    [PROPOSAL_WIDE_OFFSETS] = "wide-offsets",
    [PROPOSAL_FUNCTION_REFERENCES] = "function-references",
    [PROPOSAL_GC] = "gc",
    [PROPOSAL_EXCEPTIONS] = "exceptions",
    [PROPOSAL_TRY_TABLE] = "try-table",
    [PROPOSAL_LEGACY_TRY] = "legacy-try",
    [PROPOSAL_THREADS] = "threads",
    [PROPOSAL_WIDE_ARITHMETIC] = "wide-arithmetic",
    [PROPOSAL_CUSTOM_PAGE_SIZES] = "custom-page-sizes",
};

static uint32_t when(bool condition, enum proposal proposal)
{
	return condition ? ONLY(proposal) : 0;
}

static uint32_t of_type(const struct wasm_module *module, wasm_type type)
{
	enum value_type top = wasm_top_type(module, type);
	return when(top == V128, PROPOSAL_SIMD) | when(top == EXNREF, PROPOSAL_TRY_TABLE) |
	       when(top == ANYREF || (nullable(type) >= NULLREF && nullable(type) <= NULLEXNREF),
	            PROPOSAL_GC) |
	       when(type >= FIRST_DEFINED_TYPE, PROPOSAL_FUNCTION_REFERENCES);
}

/* Before GC, a constant could read only an imported global. */
static bool reads_own_global(const struct wasm_module *module, struct wasm_instruction instruction)
{
	return instruction.opcode == OP_GLOBAL_GET &&
	       instruction.operand < module->entities[KIND_GLOBAL].count &&
	       wasm_entity(module, KIND_GLOBAL, (uint32_t)instruction.operand)->import == WASM_NONE;
}

static uint32_t of_code(const struct wasm_module *module, struct bytes code, bool is_constant)
{
	uint32_t used = 0;
	FOR_EACH_INSTRUCTION (each, code) {
		const struct operation *operation = operation_of(each.is.opcode);
		bool has_type = each.is.type != NO_TYPE && each.is.type != BY_SIGNATURE;
		used |= operation->proposals |
		        when(is_constant && reads_own_global(module, each.is), PROPOSAL_GC) |
		        when(each.is.offset > UINT32_MAX, PROPOSAL_WIDE_OFFSETS) |
		        (has_type ? of_type(module, each.is.type) : 0) |
		        when(operation->effects & CALLS && operation->effects & JUMPS, PROPOSAL_TAIL_CALL) |
		        when(operation->effects & THROWS || each.is.opcode == OP_TRY, PROPOSAL_EXCEPTIONS) |
		        when(is_constant && same(operation->family, "arithmetic"), PROPOSAL_EXTENDED_CONST);
	}
	return used;
}

static uint32_t of_types(const struct wasm_module *module, struct wasm_types types)
{
	uint32_t used = 0;
	for (uint32_t i = 0; i < types.count; i++)
		used |= of_type(module, types.exact[i]);
	return used;
}

static uint32_t of_entity(const struct wasm_module *module, enum wasm_kind kind,
                          const struct wasm_entity *entity)
{
	uint32_t used =
	    of_code(module, entity->code, kind != KIND_FUNCTION) | of_type(module, entity->exact_type);
	FOR_EACH (run, entity->locals)
		used |= of_type(module, run->type);
	return used | when(entity->is_64, kind == KIND_TABLE ? PROPOSAL_TABLE64 : PROPOSAL_MEMORY64) |
	       when(entity->is_shared, PROPOSAL_THREADS) |
	       when(entity->has_byte_pages, PROPOSAL_CUSTOM_PAGE_SIZES) |
	       when(kind == KIND_TAG, PROPOSAL_EXCEPTIONS) |
	       when(kind == KIND_TABLE && entity->code.size, PROPOSAL_FUNCTION_REFERENCES);
}

static uint32_t of_definition(const struct wasm_module *module, const struct wasm_signature *type)
{
	uint32_t used = of_types(module, type->params) | of_types(module, type->results);
	FOR_EACH (field, type->fields)
		used |= of_type(module, unpacked(field->type));
	return used | when(type->results.count > 1, PROPOSAL_MULTI_VALUE) |
	       when(!type->is_function || type->is_open || type->supertype, PROPOSAL_GC);
}

static uint32_t of_segment(const struct wasm_module *module, const struct wasm_segment *segment)
{
	uint32_t used = of_code(module, segment->offset, true) | of_type(module, segment->type);
	FOR_EACH (expression, segment->expressions)
		used |= of_code(module, *expression, true);
	return used;
}

uint32_t proposals_used_by(const struct wasm_module *module)
{
	uint32_t used = when(module->entities[KIND_MEMORY].count > 1, PROPOSAL_MULTI_MEMORY) |
	                when(module->recursive_groups.count, PROPOSAL_GC);
	FOR_EACH (type, module->signatures)
		used |= of_definition(module, type);
	for (enum wasm_kind kind = 0; kind < KINDS; kind++)
		FOR_EACH (entity, module->entities[kind])
			used |= of_entity(module, kind, entity);
	FOR_EACH (segment, module->elements)
		used |= of_segment(module, segment);
	FOR_EACH (segment, module->data)
		used |= of_segment(module, segment);
	return used;
}
