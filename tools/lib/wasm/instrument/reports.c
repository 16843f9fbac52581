/* Tells another module of each block that is entered, and of each choice that is taken. */
#include "lib/wasm/instrument/probe.h"

static void report(struct instrumenter *instrumenter, enum report_slot slot,
                   struct type_list params, struct type_list results)
{
	if (!instrumenter->slot_signatures[slot])
		instrumenter->slot_signatures[slot] =
		    reference_to(add_signature(instrumenter->module, params, results));
	PUT(&instrumenter->code, OP_I32_CONST, slot);
	PUT(&instrumenter->code, OP_CALL_INDIRECT, index_of_type(instrumenter->slot_signatures[slot]),
	    instrumenter->map->table);
}

static void report_block(struct instrumenter *instrumenter, uint32_t number)
{
	instrumenter->map->blocks++;
	PUT(&instrumenter->code, OP_I32_CONST, number);
	report(instrumenter, SLOT_BLOCK, TYPES(I32), NO_TYPES);
}

static void on_entry(struct instrumenter *instrumenter)
{
	if (instrumenter->probes.reports)
		report_block(instrumenter, instrumenter->function);
}

static void before(struct instrumenter *instrumenter, const struct typed_instruction *grow)
{
	if (instrumenter->probes.reports && grow->operation->effects & GROWS && *grow->gives.at == I32)
		report(instrumenter, SLOT_GROW, grow->gives, grow->gives);
}

static bool begins_block(const struct typed_instruction *instruction)
{
	uint32_t opcode = instruction->is.opcode, next = instruction[1].is.opcode;
	return next != OP_END && next != OP_ELSE &&
	       (opcode == OP_LOOP || opcode == OP_IF || opcode == OP_ELSE || opcode == OP_BR_IF ||
	        opcode == OP_END);
}

static void report_after(struct instrumenter *instrumenter,
                         const struct typed_instruction *instruction)
{
	const struct operation *operation = instruction->operation;
	if (!instrumenter->probes.reports)
		return;
	if (operation->effects & OPEN_RESULT)
		report(instrumenter, SLOT_OPEN, NO_TYPES, NO_TYPES);
	else if (operation->effects & OPEN_NAN && *operation->gives == V128)
		report(instrumenter, operation->width == 8 ? SLOT_F64X2 : SLOT_F32X4, TYPES(V128),
		       TYPES(V128));
	else if (operation->effects & OPEN_NAN)
		report(instrumenter, *operation->gives == F64 ? SLOT_F64 : SLOT_F32, instruction->gives,
		       instruction->gives);
	else if (begins_block(instruction))
		report_block(instrumenter, ++instrumenter->map->last_block);
}

const struct probe report_probe = {.on_entry = on_entry, .before = before, .after = report_after};
