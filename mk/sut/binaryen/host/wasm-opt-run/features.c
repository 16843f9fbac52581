#include "features.h"

#include "lib/wasm/host/module.h"
#include "lib/wasm/host/proposal.h"

static const char bulk_memory[] = "bulk-memory bulk-memory-opt";
static const char references[] = "reference-types call-indirect-overlong";
static const char typed_references[] = "gc typed-function-references gc-nn-locals";

/* With those that each builds on. */
static const char *const names[PROPOSALS][3] = {
    [PROPOSAL_SIGN_EXTENSION] = {"sign-ext"},
    [PROPOSAL_SATURATION] = {"nontrapping-float-to-int"},
    [PROPOSAL_MULTI_VALUE] = {"multivalue"},
    [PROPOSAL_BULK_MEMORY] = {bulk_memory},
    [PROPOSAL_REFERENCE_TYPES] = {references, bulk_memory},
    [PROPOSAL_SIMD] = {"simd"},
    [PROPOSAL_RELAXED_SIMD] = {"relaxed-simd simd"},
    [PROPOSAL_EXTENDED_CONST] = {"extended-const"},
    [PROPOSAL_TAIL_CALL] = {"tail-call"},
    [PROPOSAL_MULTI_MEMORY] = {"multimemory multi-memories"},
    [PROPOSAL_MEMORY64] = {"memory64"},
    [PROPOSAL_TABLE64] = {"memory64"},
    [PROPOSAL_FUNCTION_REFERENCES] = {typed_references, references, bulk_memory},
    [PROPOSAL_GC] = {typed_references, references, bulk_memory},
    [PROPOSAL_EXCEPTIONS] = {"exception-handling"},
    [PROPOSAL_TRY_TABLE] = {"exception-handling", references},
    [PROPOSAL_LEGACY_TRY] = {"exception-handling"},
    [PROPOSAL_THREADS] = {"threads"},
    [PROPOSAL_WIDE_ARITHMETIC] = {"wide-arithmetic multivalue"},
    [PROPOSAL_CUSTOM_PAGE_SIZES] = {"custom-page-sizes"},
};

static bool has_reference(struct wasm_types types)
{
	for (uint32_t i = 0; i < types.count; i++)
		if (is_reference(types.exact[i]))
			return true;
	return false;
}

static bool takes_references(const struct wasm_signature *signature)
{
	return has_reference(signature->params) || has_reference(signature->results);
}

static bool holds_references(const struct wasm_module *module, enum wasm_kind kind, uint32_t index)
{
	const struct wasm_entity *entity = wasm_entity(module, kind, index);
	if (kind == KIND_FUNCTION || kind == KIND_TAG)
		return takes_references(&module->signatures.at[entity->signature]);
	return kind != KIND_MEMORY && is_reference(entity->exact_type);
}

bool passes_references(const struct wasm_module *module)
{
	bool passes = false;
	FOR_EACH (import, module->imports)
		passes |= holds_references(module, import->kind, import->index);
	FOR_EACH (export, module->exports)
		passes |= holds_references(module, export->kind, export->index);
	return passes;
}

static bool declares_references(const struct wasm_module *module)
{
	bool declares = module->entities[KIND_TABLE].count > 1;
	FOR_EACH (signature, module->signatures)
		declares |= takes_references(signature);
	FOR_EACH (table, module->entities[KIND_TABLE])
		declares |= table->exact_type != FUNCREF;
	FOR_EACH (global, module->entities[KIND_GLOBAL])
		declares |= is_reference(global->exact_type);
	FOR_EACH (function, module->entities[KIND_FUNCTION])
		FOR_EACH (run, function->locals)
			declares |= is_reference(run->type);
	FOR_EACH (segment, module->elements)
		declares |= segment->type != 0 || !segment->is_active;
	return declares;
}

/* Before GC, a constant expression could read only a global that is imported. */
static bool reads_own_global(const struct wasm_module *module, struct bytes code)
{
	FOR_EACH_INSTRUCTION (each, code)
		if (each.is.opcode == OP_GLOBAL_GET &&
		    each.is.operand < module->entities[KIND_GLOBAL].count &&
		    wasm_entity(module, KIND_GLOBAL, (uint32_t)each.is.operand)->import == WASM_NONE)
			return true;
	return false;
}

static bool declares_gc(const struct wasm_module *module)
{
	bool declares = module->recursive_groups.count;
	FOR_EACH (signature, module->signatures)
		declares |= signature->is_open || signature->supertype;
	FOR_EACH (global, module->entities[KIND_GLOBAL])
		declares |= reads_own_global(module, global->code);
	FOR_EACH (segment, module->elements)
		declares |= reads_own_global(module, segment->offset) || segment->type > EXTERNREF;
	FOR_EACH (segment, module->data)
		declares |= reads_own_global(module, segment->offset);
	return declares;
}

static bool declares_bulk_memory(const struct wasm_module *module)
{
	bool declares = module->sections_read & 1u << SECTION_DATA_COUNT;
	FOR_EACH (segment, module->elements)
		declares |= !segment->is_active;
	FOR_EACH (segment, module->data)
		declares |= !segment->is_active;
	return declares;
}

/* It takes the operands of a tag or a block for a tuple. */
static bool needs_tuples(const struct wasm_module *module)
{
	FOR_EACH (tag, module->entities[KIND_TAG])
		if (module->signatures.at[tag->signature].params.count > 1)
			return true;
	FOR_EACH (function, module->entities[KIND_FUNCTION])
		FOR_EACH_INSTRUCTION (each, function->code)
			if (each.is.type == BY_SIGNATURE)
				return true;
	return false;
}

char *features_of(const struct wasm_module *module)
{
	/* wasm-opt also wants a feature for a declaration that no instruction uses. */
	uint32_t used = proposals_used_by(module);
	used |= declares_references(module) ? ONLY(PROPOSAL_REFERENCE_TYPES) : 0;
	used |= declares_gc(module) ? ONLY(PROPOSAL_GC) : 0;
	used |= declares_bulk_memory(module) ? ONLY(PROPOSAL_BULK_MEMORY) : 0;
	used |= needs_tuples(module) ? ONLY(PROPOSAL_MULTI_VALUE) : 0;

	/* No pass makes a global mutable that another module can see. */
	struct text features = {0};
	text_put(&features, "mutable-globals");
	for (enum proposal proposal = 0; proposal < PROPOSALS; proposal++)
		for (size_t i = 0; i < COUNT(*names); i++)
			if (used & ONLY(proposal) && names[proposal][i])
				text_printf(&features, " %s", names[proposal][i]);
	return features.data;
}
