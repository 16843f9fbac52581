/* The types that a program defines, the references that it may have, and new values of them. */
#include "generate/hunt-gen/hunt.h"

/* Every reference type that has a value. */
static LIST(wasm_type) references;

/* It may name types before `end`. A field that cannot be null must not lead back to its owner. */
static wasm_type draw_part(uint32_t owner, uint32_t end)
{
	static const wasm_type abstract[] = {FUNCREF, EXTERNREF, ANYREF,
	                                     ANYREF,  EQREF,     I31REF | NON_NULL};
	if (!policy.has_references || chance(60))
		return draw_type();
	if (!HAS(FUNCTION_REFERENCES) || !end || chance(40))
		return abstract[draw_below(HAS(GC) ? COUNT(abstract) : 2)];
	uint32_t index = draw_below(end);
	return reference_to(index) | (index < owner && chance(40) ? NON_NULL : 0);
}

static wasm_type narrowed(wasm_type type)
{
	return type == ANYREF ? EQREF : type == EQREF ? I31REF : type;
}

static void draw_fields(struct wasm_module *module, uint32_t index, uint32_t end)
{
	struct wasm_signature *type = &module->signatures.at[index];
	if (type->supertype)
		FOR_EACH (field, module->signatures.at[index_of_type(type->supertype)].fields)
			WASM_APPEND(module, type->fields,
			            (struct wasm_field){field->is_mutable ? field->type : narrowed(field->type),
			                                field->is_mutable});
	for (uint32_t left = type->is_array ? !type->supertype : draw_below(5) + !type->supertype;
	     left--;)
		WASM_APPEND(
		    module, type->fields,
		    (struct wasm_field){chance(25) ? PACKED_I8 + draw_below(2) : draw_part(index, end),
		                        chance(75)});
}

static void draw_function_type(struct wasm_module *module, uint32_t index, uint32_t end)
{
	struct wasm_signature *type = &module->signatures.at[index];
	struct types params, results;
	if (type->supertype) {
		params = copy_types(module->signatures.at[index_of_type(type->supertype)].params);
		results = copy_types(module->signatures.at[index_of_type(type->supertype)].results);
		*results.at = narrowed(*results.at);
	} else {
		draw_signature(&params, &results, true);
		if (policy.has_references && chance(40))
			params.at[draw_below(params.count)] = draw_part(index, end);
		if (policy.has_references && chance(40))
			*results.at = draw_part(index, end);
	}
	type->params = module_keep_types(module, LISTED(params));
	type->results = module_keep_types(module, LISTED(results));
}

/* With GC, the first three are of the three kinds, so that no abstract type is empty. */
static void declare_type(struct wasm_module *module, uint32_t index, uint32_t first_kind)
{
	enum { FUNCTION, ARRAY, STRUCT, FORMS };
	uint32_t kind = !HAS(GC)        ? FUNCTION
	                : index < FORMS ? (first_kind + index) % FORMS
	                                : draw_below(FORMS);
	struct wasm_signature type = {kind == FUNCTION, kind == ARRAY,
	                              .is_open = HAS(GC) && chance(75)};
	uint32_t parent = index >= FORMS ? draw_below(index) : index;
	if (parent < index && module->signatures.at[parent].is_open && chance(75)) {
		type.is_function = module->signatures.at[parent].is_function;
		type.is_array = module->signatures.at[parent].is_array;
		type.supertype = reference_to(parent);
	}
	WASM_APPEND(module, module->signatures, type);
}

static void list_references(uint32_t defined)
{
	references.count = 0;
	for (wasm_type type = FUNCREF; type <= NULLEXTERNREF; type++) {
		if (type == EXNREF ? HAS(TRY_TABLE) : type <= EXTERNREF || HAS(GC))
			APPEND(references, type);
		if (type == FUNCREF ? HAS(FUNCTION_REFERENCES)
		                    : HAS(GC) && type != EXNREF && type < NULLREF)
			APPEND(references, type | NON_NULL);
	}
	for (uint32_t i = 0; i < defined && HAS(FUNCTION_REFERENCES); i++) {
		APPEND(references, reference_to(i));
		APPEND(references, reference_to(i) | NON_NULL);
	}
}

uint32_t define_types(struct wasm_module *module)
{
	uint32_t count = HAS(GC) ? 3 + draw_below(6) : policy.has_table ? 1 + draw_below(3) : 0;
	for (uint32_t i = 0, first_kind = draw_below(3); i < count; i++)
		declare_type(module, i, first_kind);
	for (uint32_t i = 0, end = 0; i < count; i++) {
		if (i >= end && HAS(GC) && chance(50)) {
			end = i + 1 + draw_below(count - i);
			WASM_APPEND(module, module->recursive_groups, (struct wasm_group){i, end - i});
		}
		(module->signatures.at[i].is_function ? draw_function_type
		                                      : draw_fields)(module, i, end > i ? end : i);
	}
	list_references(count);
	for (uint32_t left = policy.has_references ? 1 + draw_below(2 + policy.types.count) : 0;
	     left--;)
		APPEND(policy.types, HAS(GC) && chance(50)
		                         ? reference_to(draw_below(count)) | (chance(70) ? NON_NULL : 0)
		                         : references.at[draw_below(references.count)]);
	return count;
}

wasm_type draw_between(struct wasm_module *module, wasm_type lower, wasm_type upper)
{
	wasm_type chosen = NO_TYPE;
	uint32_t seen = 0;
	FOR_EACH (type, references)
		if (is_subtype(module, lower, *type) && is_subtype(module, *type, upper) &&
		    !draw_below(++seen))
			chosen = *type;
	return chosen;
}

/* A struct, an array or a function type, or else an i31. */
static wasm_type draw_concrete(const struct program *program, wasm_type type)
{
	wasm_type chosen = I31REF;
	uint32_t seen = is_subtype(program->module, I31REF, nullable(type));
	for (uint32_t i = 0; i < program->defined_types; i++)
		if (is_subtype(program->module, reference_to(i) | NON_NULL, type) && !draw_below(++seen))
			chosen = reference_to(i);
	return chosen;
}

uint32_t draw_length(void)
{
	return chance(4) ? draw_below(ARRAY_SIZE) : ARRAY_SIZE + draw_below(4);
}

static void put_new_at_depth(struct draft *draft, wasm_type type, uint32_t depth)
{
	const struct program *program = draft->program;
	enum value_type top = wasm_top_type(program->module, type);
	bool can_only_be_null =
	    top == EXNREF || (top == EXTERNREF && !HAS(GC)) || (type >= NULLREF && type <= NULLEXNREF);
	if (!is_reference(type)) {
		put_any_constant(draft, unpacked(type));
	} else if (can_only_be_null ||
	           (type == nullable(type) && (depth > 1 || chance(depth ? 30 : 12)))) {
		PUT_OP(draft, OP_REF_NULL, .type = type);
	} else if (top == EXTERNREF) {
		put_new_at_depth(draft, ANYREF | NON_NULL, depth + 1);
		PUT_OP(draft, OP_EXTERN_CONVERT_ANY);
	} else if (type = depth && is_defined_type(type) ? type : draw_concrete(program, type),
	           type == I31REF) {
		put_any_constant(draft, I32);
		PUT_OP(draft, OP_REF_I31);
	} else if (top == FUNCREF) {
		FOR_EACH (function, program->referable)
			if ((*function)->type == index_of_type(type))
				PUT_OP(draft, OP_REF_FUNC, (*function)->index);
	} else {
		struct wasm_signature object = program->module->signatures.at[index_of_type(type)];
		FOR_EACH (field, object.fields)
			put_new_at_depth(draft, field->type, depth + 1);
		if (object.is_array)
			put_number(draft, I32, draw_length());
		PUT_OP(draft, object.is_array ? OP_ARRAY_NEW : OP_STRUCT_NEW, index_of_type(type));
	}
}

void put_new(struct draft *draft, wasm_type type)
{
	put_new_at_depth(draft, type, 0);
}
