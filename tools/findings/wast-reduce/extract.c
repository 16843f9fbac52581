/* Edits that use the values which the oracle saw, and so can cut an expression out of its place. */
#include "findings/lib/trial.h"
#include "findings/wast-reduce/edit.h"
#include "findings/wast-reduce/measure.h"
#include "lib/record/shape.h"

enum { AS_ARGUMENTS, AS_CONSTANTS };

static struct typed_value value_at(struct draft *draft, uint32_t place)
{
	return (struct typed_value){(enum value_type)type_at(&draft->body, place),
	                            traced_value(draft, place).bits};
}

static bool is_called_in_code(const struct wasm_module *module, uint32_t function)
{
	FOR_EACH (caller, module->entities[KIND_FUNCTION])
		FOR_EACH_INSTRUCTION (each, caller->code)
			if (has_immediate(each.is.opcode, FUNCTION_INDEX) && each.is.operand == function)
				return true;
	return false;
}

bool pass_as_argument(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	if (type_at(body, edit.place) > V128 || is_constant(body->code.at[edit.place].operation) ||
	    is_parameter(body, edit.place) || is_called_in_code(draft->module, body->function))
		return false;
	bool is_invoked = false;
	FOR_EACH (entry, draft->script)
		if (invokes(draft, entry, body->function)) {
			value_list arguments = arguments_of(entry);
			APPEND(arguments, value_at(draft, edit.place));
			set_arguments(entry, arguments);
			is_invoked = true;
		}
	if (is_invoked)
		replace(body, edit.place,
		        INSTRUCTION(OP_LOCAL_GET, add_parameter(body, type_at(body, edit.place))));
	return is_invoked && commit(body);
}

/* A function that is being made of an expression, and the call of it. */
struct extract {
	struct text code;
	LIST(wasm_type) params, locals;
	value_list arguments;
	bool reads_state;
};

/* Of an expression that is no constant, since those are not traced. */
static bool has_run(struct draft *draft, uint32_t place)
{
	return traced_value(draft, place).type == type_at(&draft->body, place);
}

static bool can_stand_alone(struct draft *draft, uint32_t place)
{
	const struct typed_instruction *root = &draft->body.code.at[place];
	return has_run(draft, place) && root->is.opcode != OP_LOCAL_GET &&
	       uses_export(last_entry(&draft->script)->action);
}

static void add_instruction(struct extract *extract, struct wasm_instruction instruction)
{
	extract->reads_state |= effects_of(instruction.opcode) & (READS_STATE | CALLS);
	encode_instruction(&extract->code, instruction);
}

static uint32_t add_argument(struct extract *extract, struct typed_value value)
{
	APPEND(extract->params, value.type);
	APPEND(extract->arguments, value);
	return (uint32_t)extract->params.count - 1;
}

/* Its call takes the place of the failing action. */
static bool finish_extract(struct draft *draft, struct extract *extract, wasm_type result)
{
	static struct map names;
	uint32_t function = add_function(
	    draft->module, (struct type_list){extract->params.at, (uint32_t)extract->params.count},
	    TYPES(result), &extract->code);
	FOR_EACH (type, extract->locals)
		add_local(draft->module, function, *type);
	struct entry *call = last_entry(&draft->script);
	char name[32];
	*call = (struct entry){
	    .number = call->number, .action = ACTION_INVOKE, .instance = draft->number, .expected = ""};
	for (uint32_t n = 1; n == 1 || export_of_action(draft->module, call); n++) {
		snprintf(name, sizeof name, n == 1 ? "part" : "part%" PRIu32, n);
		call->name = map_intern(&names, name);
	}
	add_export(draft->module, bytes_of(name), KIND_FUNCTION, function);
	set_arguments(call, extract->arguments);
	if (!extract->reads_state)
		drop_all_actions(draft, (struct edit){0});
	free(extract->params.at);
	free(extract->locals.at);
	return true;
}

/* One operator alone, on the values that it had. */
bool isolate_operator(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	const struct typed_instruction *root = &body->code.at[edit.place];
	bool applies = can_stand_alone(draft, edit.place) && root->takes.count &&
	               (strchr(root->operation->name, '.') || root->is.opcode == OP_SELECT) &&
	               !has_immediate(root->is.opcode, LOCAL_INDEX);
	for (uint32_t i = 0; applies && i < root->takes.count; i++)
		applies = root->takes.at[i] <= V128;
	if (!applies)
		return false;
	struct extract extract = {0};
	for (uint32_t i = 0; i < root->takes.count; i++) {
		uint32_t operand = operand_of(body, edit.place, i);
		struct typed_value value = value_at(draft, operand);
		if (is_constant(body->code.at[operand].operation))
			add_instruction(&extract, body->code.at[operand].is);
		else
			add_instruction(&extract,
			                edit.variant == AS_CONSTANTS
			                    ? constant_of(value.type, value.bits)
			                    : INSTRUCTION(OP_LOCAL_GET, add_argument(&extract, value)));
	}
	add_instruction(&extract, root->is);
	return finish_extract(draft, &extract, type_at(body, edit.place));
}

/* The first instruction from `first` on that has the same local as the one at this place. */
static uint32_t first_use(const struct body *body, uint32_t first, uint32_t place)
{
	while (!has_immediate(body->code.at[first].is.opcode, LOCAL_INDEX) ||
	       body->code.at[first].is.operand != body->code.at[place].is.operand)
		first++;
	return first;
}

static bool reads_number(const struct body *body, uint32_t place)
{
	return body->code.at[place].is.opcode == OP_LOCAL_GET && type_at(body, place) <= V128;
}

/* Each variable starts with the value that was first read. */
static struct extract extract_code(struct draft *draft, uint32_t first, uint32_t last,
                                   uint32_t variant)
{
	struct body *body = &draft->body;
	struct extract extract = {0};
	uint32_t *new_local =
	    allocate(last + 1, sizeof *new_local); /* plus one, by the place of its first use */
	for (uint32_t place = first; place <= last && variant == AS_ARGUMENTS; place++)
		if (reads_number(body, place) && first_use(body, first, place) == place)
			new_local[place] = 1 + add_argument(&extract, value_at(draft, place));
	for (uint32_t place = first; place <= last; place++) {
		struct wasm_instruction next = body->code.at[place].is;
		uint32_t use =
		    has_immediate(next.opcode, LOCAL_INDEX) ? first_use(body, first, place) : WASM_NONE;
		if (use != WASM_NONE && variant == AS_CONSTANTS && reads_number(body, place)) {
			next = constant_of(type_at(body, place), value_at(draft, place).bits);
		} else if (use != WASM_NONE) {
			if (!new_local[use]) {
				APPEND(extract.locals, type_of_local(draft->module, body->function, next.operand));
				new_local[use] = (uint32_t)(extract.params.count + extract.locals.count);
			}
			next.operand = new_local[use] - 1;
		}
		add_instruction(&extract, next);
	}
	free(new_local);
	return extract;
}

/* An expression with all that is in it. */
bool extract_expression(struct draft *draft, struct edit edit)
{
	if (!can_stand_alone(draft, edit.place))
		return false;
	struct body *body = &draft->body;
	struct extract extract = extract_code(draft, body->expressions[edit.place].start,
	                                      body->code.at[edit.place].last, edit.variant);
	return finish_extract(draft, &extract, type_at(body, edit.place));
}

/* A store may only be how a wrong address or value shows. Their sum then shows it too. */
bool extract_store(struct draft *draft, struct edit edit)
{
	struct body *body = &draft->body;
	const struct operation *store = body->code.at[edit.place].operation;
	uint32_t address = operand_of(body, edit.place, 0), value = operand_of(body, edit.place, 1);
	if (!has_word("stores narrow-stores", store->family) || type_at(body, address) != I32 ||
	    type_at(body, value) > I64 || !(has_run(draft, address) || has_run(draft, value)) ||
	    !uses_export(last_entry(&draft->script)->action))
		return false;
	struct extract extract =
	    extract_code(draft, body->expressions[address].start, edit.place - 1, edit.variant);
	if (type_at(body, value) == I64)
		add_instruction(&extract, INSTRUCTION(OP_I32_WRAP_I64));
	add_instruction(&extract, INSTRUCTION(OP_I32_ADD));
	return finish_extract(draft, &extract, I32);
}

/* With the values that its numeric locals had. */
static void insert_creation(struct draft *draft, uint32_t before, const struct body *from,
                            uint32_t place)
{
	struct draft source = {.number = draft->number, .body = *from};
	for (uint32_t each = from->expressions[place].start; each <= place; each++)
		if (reads_number(from, each))
			insert(&draft->body, before,
			       constant_of(type_at(from, each), traced_value(&source, each).bits));
		else
			insert_copy(&draft->body, before, from, each, each);
}

/*
 * A reference has no constant. So one that came through variables or the heap gives way to code,
 * from anywhere in the module, that creates such an object. Odd variants drop the earlier actions.
 */
bool create_in_place(struct draft *draft, struct edit edit)
{
	wasm_type wanted = type_at(&draft->body, edit.place);
	uint32_t left = edit.variant / 2 + 1;
	for (uint32_t function = 0;
	     is_reference(wanted) && left && function < count_parts(draft->module, KIND_FUNCTION);
	     function++) {
		struct body from;
		bool is_open = body_open(&from, draft->module, function);
		for (uint32_t place = 0; is_open && left && place + 1 < from.code.count; place++) {
			wasm_type made = *from.code.at[place].operation->gives;
			if ((made == NEW_REFERENCE || made == (NON_NULL | I31REF)) &&
			    is_subtype(draft->module, type_at(&from, place), wanted) && !--left) {
				cut_expression(&draft->body, edit.place);
				insert_creation(draft, edit.place, &from, place);
				commit(&draft->body);
			}
		}
		body_close(&from);
	}
	if (!left && edit.variant % 2)
		drop_all_actions(draft, (struct edit){0});
	return !left;
}
