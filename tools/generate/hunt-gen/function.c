/* One function: its statements, and results in which all its locals show. */
#include "generate/hunt-gen/hunt.h"

static bool wants_call(void)
{
	return chance(2 * weight_of("call"));
}

static void note_type(struct draft *draft, wasm_type type)
{
	if (type != I32)
		note_use(draft, type_name(type));
}

void put_expression(struct draft *draft, wasm_type type, enum nan_bits nans)
{
	note_type(draft, type);
	draft->function->steps += draft->repeats;
	/* With no variable of its type, a leaf is a constant, and those fold away. */
	uint32_t most_depth = policy.depth + (!policy.is_close_up && !has_variable(draft, type));
	bool is_leaf = !draft->nodes_left || draft->depth >= most_depth || (draft->depth && chance(15));
	draft->nodes_left -= !is_leaf;
	draft->depth++;
	if (is_leaf || !((wants_call() && put_call(draft, type)) ||
	                 (chance(policy.form_percent) && put_form(draft, type)) ||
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
	    [I32] = {"i32.add", "i32.wrap_i64 i32.add", "i32.reinterpret_f32 i32.add"},
	    [I64] = {"i64.extend_i32_u i64.add", "i64.add", NULL, "i64.reinterpret_f64 i64.add"},
	    [V128] = {"i32x4.splat v128.xor", "i64x2.splat v128.xor", "f32x4.splat v128.xor",
	              "f64x2.splat v128.xor", "v128.xor"},
	};
	for (uint32_t i = 0; i < draft->variables.count; i++) {
		struct variable variable = draft->variables.at[i];
		const char *mixer = mixers[type][variable.type];
		if (!mixer || variable.role == HIDDEN || !may_write(WITH_TYPE(type), mixer) ||
		    (variable.role == PARAMETER && chance(70)))
			continue;
		PUT_OP(draft, OP_LOCAL_GET, i);
		put_text(draft, WITH_TYPE(type), mixer);
	}
}

struct function *draw_signature(void)
{
	struct function *function = allocate(1, sizeof *function);
	function->index = WASM_NONE;
	function->results.count = chance(2 * weight_of("several-results")) && may_use("several-results")
	                              ? 2 + draw_below(chance(20) ? 9 : 2)
	                              : 1;
	FOR_EACH (type, function->results)
		*type = draw_type_for("result");
	if (policy.is_close_up)
		return function;
	function->params.count = policy.params - draw_below(policy.params) * chance(60);
	FOR_EACH (type, function->params)
		*type = draw_type_for("param");
	if (chance(60))
		function->params.at[draw_below(function->params.count)] = I32;
	return function;
}

static struct draft start_draft(struct program *program, struct function *function)
{
	struct draft draft = {program, function, .nodes_left = policy.nodes, .repeats = 1};
	FOR_EACH (type, function->params) {
		note_type(&draft, *type);
		add_variable(&draft, *type, PARAMETER);
	}
	FOR_EACH (type, function->results)
		note_use(&draft, typed("result", *type));
	if (function->results.count > 1)
		note_use(&draft, "several-results");
	return draft;
}

/* Parameters may have been added among the locals, so the variables get their indices only now. */
static void finish_draft(struct draft *draft)
{
	struct wasm_module *module = draft->program->module;
	struct function *function = draft->function;
	if (function->index == WASM_NONE)
		function->index = add_function(module, LISTED(function->params), LISTED(function->results), NULL);
	LIST(uint32_t) indices = {0};
	uint32_t params = 0;
	FOR_EACH (each, draft->variables)
		APPEND(indices, each->role == PARAMETER ? params++ : add_local(module, function->index, each->type));
	struct text code = {0};
	FOR_EACH (each, draft->code) {
		if (has_immediate(each->opcode, LOCAL_INDEX))
			each->operand = indices.at[each->operand];
		encode_instruction(&code, *each);
	}
	module->entities[KIND_FUNCTION].at[function->index].code = module_keep_code(module, &code);
	free(indices.at);
	free(draft->code.at);
	free(draft->variables.at);
	free(draft->labels.at);
}

void write_function(struct program *program, struct function *function)
{
	struct draft draft = start_draft(program, function);
	put_statements(&draft, 2 * policy.statements);
	bool has_statements = draft.code.count;
	draft.nodes_left += policy.nodes / 3;
	put_values(&draft, &function->results);
	if (has_statements)
		mix_in_variables(&draft, function->results.at[function->results.count - 1]);
	finish_draft(&draft);
	APPEND(program->functions, function);
}

uint32_t add_getter(struct program *program, wasm_type param, struct filling *filling,
                    const char *text)
{
	struct function getter = {.index = WASM_NONE, {{param}, param != NO_TYPE}, {{TYPE(filling, 'T')}, 1}};
	struct draft draft = start_draft(program, &getter);
	put_text(&draft, filling, text);
	finish_draft(&draft);
	map_free(&getter.features);
	return getter.index;
}
