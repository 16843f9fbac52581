/*
 * Counts work, so that no clock is needed to end a call. A unit of fuel is about what one
 * instruction costs an interpreter.
 */
#include "lib/wasm/instrument/probe.h"

enum { FUEL_OF_PROBES = 8, FUEL_OF_HOST_CALL = 200 };

/* Instructions whose last operand says how much they do. */
static const struct bulk {
	uint32_t opcode;
	uint32_t fuel_of_32;
	bool allocates; /* so it is not begun without the fuel. The others may well trap at once. */
} bulks[] = {
    {OP_MEMORY_FILL, 1, false},     {OP_MEMORY_COPY, 1, false},
    {OP_MEMORY_INIT, 1, false},     {OP_MEMORY_GROW, 32 * FUEL_OF_NEW_PAGE, true},
    {OP_TABLE_FILL, 8, false},      {OP_TABLE_COPY, 8, false},
    {OP_TABLE_INIT, 8, false},      {OP_TABLE_GROW, 32 * 100, true},
    {OP_ARRAY_FILL, 8, false},      {OP_ARRAY_COPY, 8, false},
    {OP_ARRAY_INIT_DATA, 8, false}, {OP_ARRAY_INIT_ELEM, 8, false},
    {OP_ARRAY_NEW, 32, true},       {OP_ARRAY_NEW_DEFAULT, 32, true},
    {OP_ARRAY_NEW_DATA, 8, false},  {OP_ARRAY_NEW_ELEM, 8, false},
};

static const struct bulk *bulk_of(uint32_t opcode)
{
	for (size_t i = 0; i < COUNT(bulks); i++)
		if (bulks[i].opcode == opcode)
			return &bulks[i];
	return NULL;
}

static void put_giving_up(const struct probe_map *map, struct text *code)
{
	put_event(map, code, EVENT_GAVE_UP);
	PUT(code, OP_UNREACHABLE);
}

static void put_check(const struct probe_map *map, struct text *code)
{
	PUT(code, OP_GLOBAL_GET, map->fuel);
	PUT(code, OP_I64_CONST, 0);
	PUT(code, OP_I64_LT_S);
	PUT(code, OP_IF, .type = NO_TYPE);
	put_giving_up(map, code);
	PUT(code, OP_END);
}

static bool calls_host(const struct wasm_module *module, struct wasm_instruction instruction)
{
	return (instruction.opcode == OP_CALL || instruction.opcode == OP_RETURN_CALL) &&
	       wasm_entity(module, KIND_FUNCTION, (uint32_t)instruction.operand)->import != WASM_NONE;
}

/* For all the instructions from this one to the next block. */
static void pay_for_block(struct instrumenter *instrumenter, const struct typed_instruction *next)
{
	uint64_t fuel = FUEL_OF_PROBES;
	for (; next < instrumenter->last; next++) {
		fuel += calls_host(instrumenter->module, next->is) ? FUEL_OF_HOST_CALL : 1;
		if (begins_block(next))
			break;
	}
	PUT(&instrumenter->code, OP_GLOBAL_GET, instrumenter->map->fuel);
	PUT(&instrumenter->code, OP_I64_CONST, fuel);
	PUT(&instrumenter->code, OP_I64_SUB);
	PUT(&instrumenter->code, OP_GLOBAL_SET, instrumenter->map->fuel);
}

static void on_entry(struct instrumenter *instrumenter)
{
	if (!instrumenter->probes.fuel)
		return;
	pay_for_block(instrumenter, instrumenter->first);
	put_check(instrumenter->map, &instrumenter->code);
}

static void after_instruction(struct instrumenter *instrumenter,
                              const struct typed_instruction *instruction)
{
	if (!instrumenter->probes.fuel || !begins_block(instruction))
		return;
	pay_for_block(instrumenter, instruction + 1);
	if (instruction->is.opcode == OP_LOOP)
		put_check(instrumenter->map, &instrumenter->code);
}

/* It takes the count, and gives it back. */
static void write_payment(struct instrumenter *instrumenter, uint32_t helper,
                          const struct typed_instruction *instruction, struct text *code)
{
	const struct bulk *bulk = bulk_of(instruction->is.opcode);
	PUT(code, OP_GLOBAL_GET, instrumenter->map->fuel);
	PUT(code, OP_LOCAL_GET, 0);
	if (type_of_local(instrumenter->module, helper, 0) == I32) {
		PUT(code, OP_I64_EXTEND_I32_U);
	} else { /* It is cut down, so that the product cannot overflow. */
		PUT(code, OP_I64_CONST, UINT32_MAX);
		PUT(code, OP_LOCAL_GET, 0);
		PUT(code, OP_I64_CONST, UINT32_MAX);
		PUT(code, OP_I64_LT_U);
		PUT(code, OP_SELECT);
	}
	PUT(code, OP_I64_CONST, bulk->fuel_of_32);
	PUT(code, OP_I64_MUL);
	PUT(code, OP_I64_CONST, 32);
	PUT(code, OP_I64_DIV_U);
	PUT(code, OP_I64_SUB);
	PUT(code, OP_GLOBAL_SET, instrumenter->map->fuel);
	if (bulk->allocates)
		put_check(instrumenter->map, code);
	PUT(code, OP_LOCAL_GET, 0);
}

static void before(struct instrumenter *instrumenter, const struct typed_instruction *instruction)
{
	uint32_t opcode = instruction->is.opcode;
	if (!instrumenter->probes.fuel || instruction->is_dead)
		return;
	if (bulk_of(opcode)) {
		struct type_list count = {instruction->takes.at + instruction->takes.count - 1, 1};
		call_helper(instrumenter, "pay", instruction, count, count, write_payment);
	} else if (opcode == OP_MEMORY_ATOMIC_WAIT32 || opcode == OP_MEMORY_ATOMIC_WAIT64) {
		/* No other thread would end the wait. */
		put_giving_up(instrumenter->map, &instrumenter->code);
	}
}

const struct probe fuel_probe = {
    .on_entry = on_entry, .before = before, .after = after_instruction};
