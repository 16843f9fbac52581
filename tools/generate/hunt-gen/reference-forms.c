/* References, casts, structs and arrays. S is the type of an object, E its field's, V a wider one
 * than T. */
#include "generate/hunt-gen/hunt.h"

enum wish {
	STRUCT = 0,
	ARRAY = 1,
	IS_T = 2,    /* the object may stand for a T */
	HOLDS_T = 4, /* or the field may */
	MUTABLE = 8,
	DEFAULTS = 16,
	NUMBERS = 32,
	REFERENCES = 64,
};

static bool has_defaults(const struct wasm_signature *type)
{
	FOR_EACH (field, type->fields)
		if (field->type & NON_NULL)
			return false;
	return true;
}

static bool choose_object(struct draft *draft, struct filling *filling, uint32_t wishes)
{
	struct wasm_module *module = draft->program->module;
	uint32_t seen = 0;
	for (uint32_t i = 0; i < draft->program->defined_types; i++) {
		const struct wasm_signature *type = &module->signatures.at[i];
		FOR_EACH (field, type->fields) {
			uint32_t met =
			    (is_subtype(module, reference_to(i) | NON_NULL, TYPE(filling, 'T')) ? IS_T : 0) |
			    (is_subtype(module, unpacked(field->type), TYPE(filling, 'T')) ? HOLDS_T : 0) |
			    (field->is_mutable ? MUTABLE : 0) | (has_defaults(type) ? DEFAULTS : 0) |
			    (is_reference(field->type) ? REFERENCES : NUMBERS);
			if (type->is_array != (wishes & ARRAY) || wishes & ~(met | ARRAY) || draw_below(++seen))
				continue;
			TYPE(filling, 'S') = reference_to(i) | NON_NULL;
			TYPE(filling, 'E') = unpacked(field->type);
			filling->field = (uint32_t)(field - type->fields.at);
		}
	}
	return seen;
}

/* Only now and then, since it makes about a megabyte of garbage. */
static bool choose_garbage(struct draft *draft, struct filling *filling, uint32_t wishes)
{
	if (draft->repeats > 1 || draft->function->steps > MOST_STEPS ||
	    !choose_object(draft, filling, wishes))
		return false;
	draft->function->steps += MOST_STEPS;
	return true;
}

enum { OWN_TYPE, OTHER_TYPE };

/* V is a supertype of T. For OTHER_TYPE, T is drawn anew. */
static bool choose_wider(struct draft *draft, struct filling *filling, uint32_t which)
{
	struct wasm_module *module = draft->program->module;
	if (which == OTHER_TYPE)
		TYPE(filling, 'T') = draw_between(module, BOTTOM_TYPE, chance(75) ? ANYREF : FUNCREF);
	wasm_type type = TYPE(filling, 'T'), top = wasm_top_type(module, type);
	TYPE(filling, 'V') = draw_between(module, type, top);
	return top != EXNREF;
}

/* V is T with a null. */
static bool choose_nullable(struct draft *draft, struct filling *filling, uint32_t unused)
{
	(void)draft, (void)unused;
	return (TYPE(filling, 'V') = nullable(TYPE(filling, 'T'))) != EXNREF;
}

static bool choose_any_reference(struct draft *draft, struct filling *filling, uint32_t top)
{
	TYPE(filling, 'V') = top == NO_TYPE ? TYPE(filling, 'U')
	                                    : draw_between(draft->program->module, BOTTOM_TYPE, top);
	return is_reference(TYPE(filling, 'V'));
}

/* V is what the conversion takes, which keeps a null. */
static bool choose_converted(struct draft *draft, struct filling *filling, uint32_t result)
{
	(void)draft;
	TYPE(filling, 'V') = (result == ANYREF ? EXTERNREF : ANYREF) | (TYPE(filling, 'T') & NON_NULL);
	return nullable(TYPE(filling, 'T')) == result;
}

static bool takes_i31(struct draft *draft, struct filling *filling, uint32_t unused)
{
	(void)unused;
	return is_subtype(draft->program->module, I31REF | NON_NULL, TYPE(filling, 'T'));
}

/* clang-format off */
const struct form reference_forms[] = {
	{"is-null", AN_I32, .text = "{V} ref.is_null", choose_any_reference, NO_TYPE},
	{"digest", AN_I32, .text = "{V} {digest:V}", choose_any_reference, NO_TYPE},
	{"non-null", A_REFERENCE, .text = "{object:T} ref.as_non_null", choose_nullable},
	{"unless-null", A_REFERENCE, .text = "block(T) block {V} br_on_null(0) br(1) end {T} end", choose_nullable},
	{"if-not-null", A_REFERENCE, .text = "block(T) {V} br_on_non_null(0) {statements} {T} end", choose_nullable},
	{"value-if-null", A_VALUE, .text = "block(T) {T} {V} br_on_null(0) drop drop {T} end", choose_any_reference, NO_TYPE},
	{0},
};

const struct form heap_forms[] = {
	{"cast-back", A_REFERENCE, .text = "{T} local.tee(V) ref.cast(T)", choose_wider, OWN_TYPE},
	{"cast-of-global", A_REFERENCE, .text = "{T} global.set(V) {statements} global.get(same) ref.cast(T)", choose_wider, OWN_TYPE},
	{"cast-if-it-fits", A_REFERENCE,
	 .text = "{V} local.tee(a:V) ref.test(T) if(T) local.get(a) ref.cast(T) else {T} end", choose_wider, OWN_TYPE},
	{"branch-on-cast", A_REFERENCE, .text = "block(T) {V} br_on_cast(0) drop {T} end", choose_wider, OWN_TYPE},
	{"branch-on-no-cast", A_REFERENCE,
	 .text = "block(T) block(V) {V} br_on_cast_fail(0) br(1) end local.set(V) {T} end", choose_wider, OWN_TYPE},
	{"test", AN_I32, .text = "{V} ref.test(T)", choose_wider, OTHER_TYPE},
	{"cast", NOTHING, .text = SELDOM "if {V} ref.cast(T) local.set(T) end", choose_wider, OTHER_TYPE},
	{"same-object", AN_I32, .text = "{V} {V} ref.eq", choose_any_reference, EQREF},
	{"internal", A_REFERENCE, .text = "{V} any.convert_extern", choose_converted, ANYREF},
	{"external", A_REFERENCE, .text = "{V} extern.convert_any", choose_converted, EXTERNREF},
	{"i31", A_REFERENCE, .text = "{i32} ref.i31", takes_i31},
	{"i31-value", AN_I32, .text = "{object:V} i31.get_s|get_u", choose_any_reference, I31REF | NON_NULL},

	{"new-struct", A_REFERENCE, .text = "{fields} struct.new", choose_object, STRUCT | IS_T},
	{"blank-struct", A_REFERENCE, .text = "struct.new_default", choose_object, STRUCT | IS_T | DEFAULTS},
	{"field", A_VALUE, .text = "{object:S} struct.get", choose_object, STRUCT | HOLDS_T},
	{"field-of-new", A_VALUE, .text = "{fields} struct.new struct.get", choose_object, STRUCT | HOLDS_T},
	{"set-field", NOTHING, .text = "{object:S} {E} struct.set", choose_object, STRUCT | MUTABLE},
	{"field-after-alias", A_VALUE,
	 .text = "{S} local.tee(a:S) {E} struct.set {S} {E} struct.set {statements} local.get(a) struct.get",
	 choose_object, STRUCT | HOLDS_T | MUTABLE},
	{"set-field-of-new", NOTHING,
	 .text = "{fields} struct.new local.tee(S) {E} struct.set", choose_object, STRUCT | MUTABLE},

	{"new-array", A_REFERENCE, .text = "{E} {length} array.new", choose_object, ARRAY | IS_T},
	{"blank-array", A_REFERENCE, .text = "{length} array.new_default", choose_object, ARRAY | IS_T | DEFAULTS},
	{"listed-array", A_REFERENCE, .text = FOUR("{E} {E}") "array.new_fixed(;8)", choose_object, ARRAY | IS_T},
	{"array-of-data", A_REFERENCE, .text = "{index} {length} array.new_data", choose_object, ARRAY | IS_T | NUMBERS},
	{"array-of-elements", A_REFERENCE, .text = "{index} {length} array.new_elem", choose_object, ARRAY | IS_T | REFERENCES},
	{"length", AN_I32, .text = "{object:S} array.len", choose_object, ARRAY},
	{"element", A_VALUE, .text = "{object:S} {index} array.get", choose_object, ARRAY | HOLDS_T},
	{"set-element", NOTHING, .text = "{object:S} {index} {E} array.set", choose_object, ARRAY | MUTABLE},
	{"fill-array", NOTHING, .text = "{object:S} {index} {E} {index} array.fill", choose_object, ARRAY | MUTABLE},
	{"copy-array", NOTHING,
	 .text = "{object:S} {index} {object:S} {index} {index} array.copy", choose_object, ARRAY | MUTABLE},
	{"init-from-data", NOTHING,
	 .text = "{object:S} {index} {index} {index} array.init_data", choose_object, ARRAY | MUTABLE | NUMBERS},
	{"init-from-elements", NOTHING,
	 .text = "{object:S} {index} {index} {index} array.init_elem", choose_object, ARRAY | MUTABLE | REFERENCES},
	{"collect", NOTHING,
	 .text = "{many} local.set(n:i32) loop i32.const(1000) array.new_default local.set(a:S)" COUNT_DOWN "end",
	 choose_garbage, ARRAY | DEFAULTS},
	{0},
};
/* clang-format on */
