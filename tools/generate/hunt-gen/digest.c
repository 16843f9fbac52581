/* Makes an i32 of any value, so that what lies in the heap shows in results. */
#include "generate/hunt-gen/hunt.h"

#define OF_I64 " i64.const(0x1e3779b97f4a7c15) i64.mul i64.const(32) i64.shr_u i32.wrap_i64"
#define SHIFT " i32.const(31) i32.mul "
#define OBJECT " local.get(0) ref.cast(S) "

/* Objects may form circles, so the walk goes only so deep. */
#define DEPTH "3"

static void put_object_digest(struct draft *walker, uint32_t index)
{
	struct wasm_signature type = walker->program->module->signatures.at[index];
	struct filling filling = {0};
	TYPE(&filling, 'S') = reference_to(index) | NON_NULL;
	put_text(walker, &filling, "local.get(0) ref.test(S) if");
	put_number(walker, I32, index + 3);
	for (; filling.field < type.fields.count; filling.field++) {
		TYPE(&filling, 'E') = unpacked(type.fields.at[filling.field].type);
		put_text(walker, &filling,
		         !type.is_array ? SHIFT OBJECT "struct.get {digest:E} i32.add"
		                        : "local.set(s:i32) block loop"
		                          " local.get(i:i32)" OBJECT "array.len i32.ge_u br_if(1)"
		                          " local.get(s)" SHIFT OBJECT
		                          "local.get(i) array.get {digest:E} i32.add local.set(s)"
		                          " local.get(i) i32.const(1) i32.add local.set(i) br(0)"
		                          " end end local.get(s) local.get(i) i32.add");
	}
	put_text(walker, &filling, "return end");
}

/* It takes a reference and a depth. A subtype comes after its supertype, so the last is tried
 * first. */
static void add_walker(struct program *program)
{
	struct function function = {.params = {{ANYREF, I32}, 2}, .results = {{I32}, 1}};
	program->walker = function.index =
	    add_function(program->module, LISTED(function.params), LISTED(function.results), NULL);
	struct draft walker = start_draft(program, &function);
	put_text(
	    &walker, WITH_TYPE(I31REF | NON_NULL),
	    "local.get(0) ref.test(T) if local.get(0) ref.cast(T) i31.get_u return end local.get(1) if");
	for (uint32_t i = program->defined_types; i--;)
		if (!program->module->signatures.at[i].is_function)
			put_object_digest(&walker, i);
	put_text(&walker, WITH_TYPE(I32), "end local.get(0) ref.is_null i32.const(-2) i32.add");
	finish_draft(&walker);
	clear_function(&function);
}

void put_digest(struct draft *draft, wasm_type type)
{
	static const char *const of_numbers[] = {
	    "", OF_I64, "i32.reinterpret_f32", "i64.reinterpret_f64" OF_I64,
	    "local.tee(v:T) i64x2.extract_lane(0)" OF_I64 SHIFT
	    "local.get(v) i64x2.extract_lane(1)" OF_I64 " i32.add"};
	struct program *program = draft->program;
	enum value_type top = wasm_top_type(program->module, type);
	if (!HAS(GC) || (top != ANYREF && top != EXTERNREF)) {
		put_text(draft, WITH_TYPE(type), top <= V128 ? of_numbers[top] : "ref.is_null");
		return;
	}
	if (program->walker == WASM_NONE)
		add_walker(program);
	if (top == EXTERNREF)
		PUT_OP(draft, OP_ANY_CONVERT_EXTERN);
	put_text(draft, WITH_TYPE(I32),
	         draft->function->index == program->walker ? "local.get(1) i32.const(1) i32.sub"
	                                                   : "i32.const(" DEPTH ")");
	PUT_OP(draft, OP_CALL, program->walker);
}
