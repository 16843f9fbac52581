#include "findings/failure-group/subject.h"

#include "findings/failure-group/prose.h"

enum { DEEPEST_CALL = 3 };

static const char *name_of_type(wasm_type type)
{
	return type <= V128 ? type_name((enum value_type)type) : "ref";
}

static const char *article_for(wasm_type type)
{
	return type < V128 ? "an" : "a";
}

static struct subject parameter(const struct body *body, uint32_t index, bool is_passed)
{
	struct wasm_types params = wasm_signature_of(body->module, body->function)->params;
	const char *type = name_of_type(params.exact[index]),
	           *noun = is_passed ? "argument" : "parameter",
	           *covered = format("%s param:%s params:%" PRIu32 ":%" PRIu32 "%s", type, type,
	                             params.count, index + 1, is_passed ? " call" : "");
	uint32_t alike = 0;
	for (uint32_t i = 0; i < params.count; i++)
		alike += params.exact[i] == params.exact[index];
	const char *words = params.count == 1
	                        ? format("%s %s %s", article_for(params.exact[index]), type, noun)
	                    : alike == params.count
	                        ? format("%s of %s %s %ss", ordinal(index), in_words(alike), type, noun)
	                        : format("%s of %s %ss, %s %s,", ordinal(index), in_words(params.count),
	                                 noun, article_for(params.exact[index]), type);
	return (struct subject){words, NULL, covered, true};
}

static struct subject value_of_type(wasm_type type, const char *noun)
{
	const char *name = name_of_type(type);
	return (struct subject){format("%s %s %s", article_for(type), name, noun), NULL,
	                        format("%s %s:%s", name, noun, name), true};
}

static const char *spell_constant(struct typed_value value)
{
	union {
		uint64_t bits;
		float single;
		double wide;
	} number = {value.bits.low};
	if (value.type == F32 || value.type == F64)
		return format("%g", value.type == F32 ? (double)number.single : number.wide);
	return format("%" PRId64, value.type == I32 ? (int32_t)number.bits : (int64_t)number.bits);
}

static const char *constant_operands(const struct body *body, uint32_t place)
{
	word_list operands = {0};
	for (uint32_t i = 0; i < body->code.at[place].takes.count; i++) {
		uint32_t operand = operand_of(body, place, i);
		if (operand == WASM_NONE || value_of_constant(body->code.at[operand].is).type >= V128)
			return NULL;
		APPEND(operands, spell_constant(value_of_constant(body->code.at[operand].is)));
	}
	return operands.count ? in_prose(operands, "and") : NULL;
}

/* The last instruction of a block, or of the function, that gives a value or leaves with one. */
static uint32_t last_giver(const struct body *body, uint32_t block)
{
	uint32_t last = WASM_NONE;
	for (uint32_t place = 0; place < body->code.count; place++) {
		const struct typed_instruction *each = &body->code.at[place];
		bool leaves = each->operation->effects & JUMPS && each->takes.count;
		if (each->block == block && !each->is_dead && !(each->operation->effects & CLOSES_BLOCK) &&
		    (leaves || (each->gives.count && body->expressions[place].user == WASM_NONE)))
			last = place;
	}
	return last;
}

static struct subject result_of_function(struct wasm_module *module, uint32_t function,
                                         uint32_t depth);

static struct subject value_at(const struct body *body, uint32_t place, uint32_t depth)
{
	if (place == WASM_NONE)
		return (struct subject){0};
	const struct typed_instruction *each = &body->code.at[place];
	struct wasm_instruction is = each->is;
	if (is_parameter(body, place))
		return parameter(body, (uint32_t)is.operand, depth);
	if (is.opcode == OP_LOCAL_GET || is_constant(each->operation))
		return value_of_type(*each->gives.at, is.opcode == OP_LOCAL_GET ? "local" : "constant");
	if (is.opcode == OP_BLOCK || is.opcode == OP_LOOP)
		return value_at(body, last_giver(body, place), depth);
	if (is.opcode == OP_CALL && depth < DEEPEST_CALL)
		return result_of_function(body->module, (uint32_t)is.operand, depth + 1);
	const char *name = each->operation->name;
	if (each->operation->effects & JUMPS && each->takes.count && each->takes.at[0] <= V128) {
		const char *type = name_of_type(each->takes.at[0]);
		return (struct subject){format("%s with %s %s", name, article_for(each->takes.at[0]), type),
		                        NULL, format("%s %s", name, type), false};
	}
	return (struct subject){is.opcode == OP_IF ? "an if" : name, constant_operands(body, place),
	                        name, false};
}

static struct subject result_of_function(struct wasm_module *module, uint32_t function,
                                         uint32_t depth)
{
	uint32_t results = wasm_signature_of(module, function)->results.count;
	if (results > 1)
		return (struct subject){format("a function with %s results", in_words(results)), NULL,
		                        "several-results", false};
	struct body body;
	struct subject subject = {0};
	if (body_open(&body, module, function) && results)
		subject = value_at(&body, last_giver(&body, WASM_NONE), depth);
	body_close(&body);
	return subject;
}

struct subject subject_of(struct excerpt script)
{
	struct draft draft = {.script = script};
	const struct entry *action = last_entry(&script);
	const struct wasm_export *export =
	    action->action == ACTION_INVOKE && open_module(&draft, action->instance)
	        ? export_of_action(draft.module, action)
	        : NULL;
	struct subject subject = {0};
	if (export && export->kind == KIND_FUNCTION)
		subject = result_of_function(draft.module, export->index, 0);
	close_module(&draft);
	return subject;
}
