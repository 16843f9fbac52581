/* Edits that put i32 in the place of another type, so that a bug which needs none is not counted
 * twice. */
#include "findings/wast-reduce/edit.h"
#include "findings/wast-reduce/measure.h"

static void narrow_argument(struct draft *draft, uint32_t function, uint64_t index)
{
	FOR_EACH (entry, draft->script)
		if (invokes(draft, entry, function)) {
			value_list arguments = arguments_of(entry);
			arguments.at[index] =
			    (struct typed_value){I32, {(uint32_t)arguments.at[index].bits.low, 0}};
			set_arguments(entry, arguments);
		}
}

/* Those that are constants or parameters. Gives the function's new parameters. */
static struct wasm_types narrow_operands(struct draft *draft, enum immediate kind, uint32_t index)
{
	struct body *body = &draft->body;
	struct wasm_types params = module_keep_types(
	    draft->module, exact_types(wasm_signature_of(draft->module, body->function)->params));
	for (uint32_t place = 0; place + 1 < body->code.count; place++) {
		const struct typed_instruction *user = &body->code.at[place];
		const uint8_t *kinds = immediates_of(user->is.opcode);
		bool is_first =
		         (kinds[0] == kind || (kinds[0] == MEMORY_ARGUMENT && kind == MEMORY_INDEX)) &&
		         user->is.operand == index,
		     is_second = kinds[1] == kind && user->is.second == index;
		for (uint32_t i = 0, skipped = user->takes.count - user->operation->take_count;
		     i < user->operation->take_count; i++) {
			wasm_type role = user->operation->takes[i];
			uint32_t address = operand_of(body, place, skipped + i);
			if (address == WASM_NONE ||
			    !((is_first && role == ADDRESS) || (is_second && role == SECOND_ADDRESS) ||
			      ((is_first || is_second) && role == NARROWER_ADDRESS)))
				continue;
			struct wasm_instruction *giver = &body->code.at[address].is;
			if (giver->opcode == OP_I64_CONST) {
				giver->opcode = OP_I32_CONST;
			} else if (is_parameter(body, address)) {
				params.exact[giver->operand] = I32;
				narrow_argument(draft, body->function, giver->operand);
			}
		}
	}
	commit(body);
	return params;
}

static void narrow_offset(struct wasm_module *module, struct wasm_segment *segment, uint32_t target)
{
	struct cursor offset = cursor_over(segment->offset);
	struct text code = {0};
	if (segment->is_active && segment->target == target) {
		PUT(&code, OP_I32_CONST, wasm_next_instruction(&offset).operand);
		segment->offset = module_keep_code(module, &code);
	}
}

bool narrow_addresses(struct draft *draft, struct edit edit)
{
	struct wasm_module *module = draft->module;
	if ((edit.within != KIND_MEMORY && edit.within != KIND_TABLE) ||
	    !wasm_entity(module, edit.within, edit.place)->is_64)
		return false;
	for (uint32_t function = 0; function < module->entities[KIND_FUNCTION].count; function++)
		if (open_function(draft, function)) {
			struct wasm_types params =
			    narrow_operands(draft, FUNCTION_INDEX + edit.within, edit.place);
			/* The old signatures are left for a later edit, since to drop one renumbers all code.
			 */
			module->entities[KIND_FUNCTION].at[function].signature =
			    add_signature(module, exact_types(params),
			                  exact_types(wasm_signature_of(module, function)->results));
		}
	for (uint32_t i = 0;
	     i < (edit.within == KIND_MEMORY ? module->data.count : module->elements.count); i++)
		narrow_offset(module,
		              edit.within == KIND_MEMORY ? &module->data.at[i] : &module->elements.at[i],
		              edit.place);
	module->entities[edit.within].at[edit.place].is_64 = false;
	return true;
}

/* A zero stays one, and other constants stay apart. */
static uint64_t narrowed(struct value bits)
{
	return bits.low | bits.high ? 1 + (bits.low ^ bits.high) % 251 % 9 : 0;
}

struct narrowing {
	wasm_type wide;
	bool has_changed;
};

static void narrow(wasm_type *type, struct narrowing *narrowing)
{
	narrowing->has_changed |= *type == narrowing->wide;
	*type = *type == narrowing->wide ? I32 : *type;
}

/* The instructions that only carry an i64 about, and what each becomes. */
static const uint32_t carriers[][2] = {
    {OP_I64_ADD, OP_I32_ADD},  {OP_I64_SUB, OP_I32_SUB},      {OP_I64_EQ, OP_I32_EQ},
    {OP_I64_EQZ, OP_I32_EQZ},  {OP_I64_LOAD, OP_I32_LOAD},    {OP_I64_STORE, OP_I32_STORE},
    {OP_I32_WRAP_I64, OP_NOP}, {OP_I64_EXTEND_I32_S, OP_NOP}, {OP_I64_EXTEND_I32_U, OP_NOP},
};

static void narrow_instruction(struct wasm_instruction *is, void *context)
{
	struct narrowing *narrowing = context;
	uint32_t old = is->opcode;
	if (old == constant_of(narrowing->wide, (struct value){0}).opcode)
		*is = INSTRUCTION(OP_I32_CONST, narrowed((struct value){is->operand, is->second}));
	for (size_t i = 0; narrowing->wide == I64 && i < COUNT(carriers); i++)
		if (old == carriers[i][0]) {
			is->opcode = carriers[i][1];
			is->alignment = 2;
		}
	narrowing->has_changed |= is->opcode != old;
	narrow(&is->type, narrowing);
}

/* Of a whole module, if its values are only carried about. The variant picks the type. */
bool narrow_type(struct draft *draft, struct edit edit)
{
	wasm_type wide = I64 + edit.variant;
	if (edit.place >= draft->script.count ||
	    !open_module(draft, draft->script.at[edit.place].number))
		return false;
	struct wasm_module *module = draft->module;
	struct narrowing narrowing = {.wide = wide};
	FOR_EACH (type, module->signatures) {
		for (uint32_t i = 0; i < type->params.count; i++)
			narrow(&type->params.exact[i], &narrowing);
		for (uint32_t i = 0; i < type->results.count; i++)
			narrow(&type->results.exact[i], &narrowing);
		FOR_EACH (field, type->fields)
			narrow(&field->type, &narrowing);
	}
	for (enum wasm_kind kind = 0; kind < KINDS; kind++)
		FOR_EACH (entity, module->entities[kind]) {
			narrow(&entity->exact_type, &narrowing);
			FOR_EACH (run, entity->locals)
				narrow(&run->type, &narrowing);
			entity->code = module_change_code(module, entity->code, narrow_instruction, &narrowing);
		}
	if (!narrowing.has_changed)
		return false;
	FOR_EACH (entry, draft->script) {
		if (entry->action != ACTION_INVOKE || entry->instance != draft->number)
			continue;
		value_list arguments = arguments_of(entry);
		FOR_EACH (value, arguments)
			*value = value->type == wide ? (struct typed_value){I32, {narrowed(value->bits), 0}}
			                             : *value;
		set_arguments(entry, arguments);
	}
	return true;
}
