/* One function: its statements, and results in which all its locals show. */
#include "generate/hunt-gen/hunt.h"

static bool wants_call(void)
{
	return chance(2 * weight_of("call"));
}

void put_expression(struct draft *draft, wasm_type type, enum nan_bits nans)
{
	if (is_reference(type) && HAS(FUNCTION_REFERENCES) && chance(30))
		type = draw_between(draft->program->module, BOTTOM_TYPE, type);
	note_type(draft, type);
	draft->function->steps += draft->repeats;
	/* With no variable of its type, a leaf is a constant, and those fold away. */
	uint32_t most_depth = policy.depth + (!policy.is_close_up && !has_variable(draft, type));
	if (draft->code.count > MOST_INSTRUCTIONS)
		draft->nodes_left = 0;
	bool is_leaf = !draft->nodes_left || draft->depth >= most_depth || (draft->depth && chance(15));
	draft->nodes_left -= !is_leaf;
	draft->depth++;
	if (is_leaf ||
	    !((wants_call() && put_call(draft, type)) ||
	      (chance(is_reference(type) ? 60 : policy.form_percent) && put_form(draft, type)) ||
	      put_operator(draft, type, nans)))
		put_leaf(draft, type);
	draft->depth--;
}

void put_values(struct draft *draft, const struct types *types)
{
	FOR_EACH (type, *types)
		put_expression(draft, *type, EXACT);
}

/* The expressions of a statement start afresh, so only the count of nodes bounds the nesting. */
void put_statements(struct draft *draft, uint32_t most)
{
	uint32_t depth = draft->depth;
	draft->depth = 0;
	for (uint32_t count = draw_below(most + 1); count && draft->nodes_left; count--) {
		draft->nodes_left--;
		if (!(wants_call() && put_call(draft, NO_TYPE)) &&
		    !(chance(2 * policy.form_percent) && put_form(draft, NO_TYPE)) &&
		    !(chance(40) && put_operator(draft, NO_TYPE, EXACT)))
			try_text(draft, draw_type_for("local"), "{T} local.set(T)");
	}
	draft->depth = depth;
}

/* Mixes each variable into the value on the stack, where the program has a way to. */
static void mix_in_variables(struct draft *draft, wasm_type type)
{
	static const char *const mixers[V128 + 1][V128 + 1] = {
	    [I32] = {"i32.add", "i32.wrap_i64 i32.add", "i32.reinterpret_f32 i32.add",
	             "i64.reinterpret_f64 i64.const(32) i64.shr_u i32.wrap_i64 i32.add",
	             "i32x4.extract_lane i32.add"},
	    [I64] = {"i64.extend_i32_u i64.add", "i64.add",
	             "i32.reinterpret_f32 i64.extend_i32_u i64.add", "i64.reinterpret_f64 i64.add",
	             "i64x2.extract_lane i64.add"},
	    [V128] = {"i32x4.splat v128.xor", "i64x2.splat v128.xor", "f32x4.splat v128.xor",
	              "f64x2.splat v128.xor", "v128.xor"},
	};
	for (uint32_t i = 0; i < draft->variables.count; i++) {
		struct variable variable = draft->variables.at[i];
		bool is_number = !is_reference(variable.type);
		const char *mixer = mixers[type][is_number ? variable.type : I32];
		if (!mixer || variable.role == HIDDEN || !may_write(WITH_TYPE(type), mixer) ||
		    (variable.role == PARAMETER && is_number && chance(70)))
			continue;
		PUT_OP(draft, OP_LOCAL_GET, i);
		if (!is_number)
			put_digest(draft, variable.type);
		put_text(draft, WITH_TYPE(type), mixer);
	}
}

/* A float takes them in by its bits. */
static void show_variables(struct draft *draft, wasm_type type)
{
	if (!is_float(type)) {
		mix_in_variables(draft, type);
	} else if (has_type(type == F32 ? I32 : I64) && chance(60) &&
	           try_text(draft, type, type == F32 ? "i32.reinterpret_f32" : "i64.reinterpret_f64")) {
		mix_in_variables(draft, type == F32 ? I32 : I64);
		put_text(draft, WITH_TYPE(type), "T.reinterpret_i32|reinterpret_i64");
	}
}

static wasm_type draw_for_signature(const char *role, bool only_numbers)
{
	wasm_type type = draw_type_for(role);
	return only_numbers && is_reference(type) ? I32 : type;
}

void draw_signature(struct types *params, struct types *results, bool only_numbers)
{
	results->count = chance(2 * weight_of("several-results")) && may_use("several-results")
	                     ? 2 + draw_below(chance(20) ? 9 : 2)
	                     : 1;
	FOR_EACH (type, *results)
		*type = draw_for_signature("result", only_numbers);
	/* Only an integer can take in the digests of objects. */
	if (policy.has_references && only_numbers && chance(70))
		results->at[results->count - 1] = I32;
	params->count = policy.is_close_up ? 0 : policy.params - draw_below(policy.params) * chance(60);
	FOR_EACH (type, *params)
		*type = draw_for_signature("param", only_numbers);
	if (params->count && chance(60))
		params->at[draw_below(params->count)] = I32;
}

void write_function(struct program *program, struct function *function)
{
	struct draft draft = start_draft(program, function);
	/* Some are small enough to be inlined. */
	bool is_small = !policy.is_close_up && chance(15);
	draft.nodes_left = is_small ? 3 : policy.nodes;
	if (!policy.is_close_up && chance(2 * weight_of("recursion")))
		put_recursion(&draft);
	call_what_no_script_can(&draft);
	put_statements(&draft, 2 * policy.statements);
	bool has_statements = draft.code.count;
	draft.nodes_left += is_small ? 2 : policy.nodes / 3;
	if (!(chance(25) && put_tail_call(&draft))) {
		put_values(&draft, &function->results);
		wasm_type last = function->results.at[function->results.count - 1];
		if (has_statements && !is_reference(last))
			show_variables(&draft, last);
	}
	finish_draft(&draft);
	APPEND(program->functions, function);
}
