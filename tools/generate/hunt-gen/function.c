/* One function: its statements, and results in which all its locals show. */
#include "generate/hunt-gen/hunt.h"

static bool wants_call(void)
{
	return chance(2 * weight_of("call"));
}

void put_expression(struct draft *draft, enum value_type type, enum nan_bits nans)
{
	note_use(draft, type == I32 ? "" : type_name(type));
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

static void put_assignment(struct draft *draft)
{
	enum value_type type = draw_type_for("local");
	if (!may_use("local.set"))
		return;
	note_use(draft, "local.set");
	text_put(&draft->code, " (local.set ");
	put_settable_local(draft, type);
	put_expression(draft, type, EXACT);
	text_put(&draft->code, ")");
}

/* The expressions of a statement start afresh, so only the count of nodes bounds the nesting. */
void put_statements(struct draft *draft, uint32_t most)
{
	uint32_t depth = draft->depth;
	draft->depth = 0;
	for (uint32_t count = draw_below(most + 1); count && draft->nodes_left; count--) {
		draft->nodes_left--;
		text_put(&draft->code, draft->labels.count || depth ? "" : "\n   ");
		if (!(wants_call() && put_call(draft, NO_VALUE)) &&
		    !(chance(2 * policy.form_percent) && put_form(draft, NO_VALUE)) &&
		    !(chance(40) && put_operator(draft, NO_VALUE, EXACT)))
			put_assignment(draft);
	}
	draft->depth = depth;
}

void put_results(struct draft *draft)
{
	FOR_EACH (type, draft->function->results)
		put_expression(draft, *type, EXACT);
}

/* Mixes each variable into the value on the stack, where the program has a way to. */
static void mix_in_variables(struct draft *draft, enum value_type type)
{
	static const char *const mixers[NUMERIC_TYPES] = {
	    [I32] = "i32.add", [I64] = "i64.add", [V128] = "v128.xor"};
	static const char *const converters[NUMERIC_TYPES][NUMERIC_TYPES] = {
	    [I32] = {"", "i32.wrap_i64", "i32.reinterpret_f32"},
	    [I64] = {"i64.extend_i32_u", "", NULL, "i64.reinterpret_f64"},
	    [V128] = {"i32x4.splat", "i64x2.splat", "f32x4.splat", "f64x2.splat", ""},
	};
	for (size_t i = 0; i < draft->variables.count; i++) {
		const char *converter = converters[type][draft->variables.at[i].type];
		if (!converter || !may_use(converter) || !may_use(mixers[type]) ||
		    (i < draft->function->params.count && chance(70)))
			continue;
		note_use(draft, converter);
		note_use(draft, mixers[type]);
		text_printf(&draft->code, " (local.get $v%zu) %s %s", i, converter, mixers[type]);
	}
}

static void draw_signature(struct draft *draft)
{
	struct function *function = draft->function;
	uint32_t results = chance(2 * weight_of("several-results")) && may_use("several-results")
	                       ? 2 + draw_below(chance(20) ? 9 : 2)
	                       : 1;
	note_use(draft, results > 1 ? "several-results" : "");
	while (results--)
		note_use(draft, typed("result", APPEND(function->results, draw_type_for("result"))));
	if (policy.is_close_up)
		return;
	uint32_t count = policy.params - draw_below(policy.params) * chance(60),
	         condition = draw_below(count);
	while (count--)
		add_parameter(draft, count == condition && chance(60) ? I32 : draw_type_for("param"));
}

static void put_variables(const struct draft *draft, const char *keyword, size_t from, size_t to,
                          struct text *out)
{
	for (size_t i = from; i < to; i++)
		text_printf(out, " (%s $v%zu %s)", keyword, i, type_name(draft->variables.at[i].type));
}

static void put_header(const struct draft *draft, const char *export, struct text *out)
{
	size_t params = draft->function->params.count;
	text_printf(out, "\n  (func $f%zu (export \"%s\")", draft->program->functions.count, export);
	put_variables(draft, "param", 0, params, out);
	put_types(out, "result", draft->function->results);
	put_variables(draft, "local", params, draft->variables.count, out);
	for (enum value_type type = I32; type <= V128; type++)
		if (draft->has_scratch[type])
			text_printf(out, " (local $%1$s %1$s)", type_name(type));
}

void add_function(struct program *program, const char *export, struct text *out)
{
	struct function *function = allocate(1, sizeof *function);
	struct draft draft = {program, function, .nodes_left = policy.nodes, .repeats = 1};
	draw_signature(&draft);
	put_statements(&draft, 2 * policy.statements);
	bool has_statements = draft.code.size;
	text_put(&draft.code, "\n   ");
	draft.nodes_left += policy.nodes / 3;
	put_results(&draft);
	if (has_statements)
		mix_in_variables(&draft, function->results.at[function->results.count - 1]);

	put_header(&draft, export, out);
	if (draft.has_exit) {
		text_put(out, " (block $exit");
		put_types(out, "result", function->results);
	}
	text_printf(out, "%s%s)", draft.code.data, draft.has_exit ? ")" : "");
	APPEND(program->functions, function);
	free(draft.code.data);
	free(draft.variables.at);
	free(draft.labels.at);
}
