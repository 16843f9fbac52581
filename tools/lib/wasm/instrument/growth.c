/* Refuses some grows, as an engine may. A refused one asks for nothing, and gives -1. */
#include "lib/wasm/instrument/probe.h"

/* Sets `refused` for this grow, counts it, and leaves its operand as it is. */
static void write_decision(struct instrumenter *instrumenter, uint32_t helper,
                           const struct typed_instruction *grow, struct text *code)
{
	uint32_t counts = add_local(instrumenter->module, helper, I32),
	         grows = global_named(instrumenter, "grows", 0);
	if (instrumenter->probes.grants_zero) {
		PUT(code, OP_LOCAL_GET, 0);
		PUT(code, *grow->gives.at == I64 ? OP_I64_EQZ : OP_I32_EQZ);
		PUT(code, OP_I32_EQZ);
	} else {
		PUT(code, OP_I32_CONST, 1);
	}
	PUT(code, OP_LOCAL_TEE, counts);
	PUT(code, OP_I64_CONST, instrumenter->probes.refused_grows);
	PUT(code, OP_GLOBAL_GET, grows);
	PUT(code, OP_I64_EXTEND_I32_U);
	PUT(code, OP_I64_SHR_U);
	PUT(code, OP_I32_WRAP_I64);
	PUT(code, OP_I32_AND);
	PUT(code, OP_GLOBAL_SET, global_named(instrumenter, "refused", 0));

	PUT(code, OP_GLOBAL_GET, grows);
	PUT(code, OP_I32_CONST, COUNTED_GROWS - 1);
	PUT(code, OP_I32_LT_U);
	PUT(code, OP_LOCAL_GET, counts);
	PUT(code, OP_I32_AND);
	PUT(code, OP_GLOBAL_GET, grows);
	PUT(code, OP_I32_ADD);
	PUT(code, OP_GLOBAL_SET, grows);
	PUT(code, OP_LOCAL_GET, 0);
}

static void replace_if_refused(struct instrumenter *instrumenter, wasm_type type, uint64_t bits)
{
	encode_instruction(&instrumenter->code, constant_of(type, (struct value){bits, 0}));
	PUT(&instrumenter->code, OP_GLOBAL_GET, global_named(instrumenter, "refused", 0));
	PUT(&instrumenter->code, OP_I32_EQZ);
	PUT(&instrumenter->code, OP_SELECT);
}

static bool may_refuse(const struct instrumenter *instrumenter,
                       const struct typed_instruction *instruction)
{
	return instrumenter->probes.refused_grows && instruction->operation->effects & GROWS &&
	       !(instrumenter->probes.grants_tables && instruction->is.opcode == OP_TABLE_GROW);
}

static void before(struct instrumenter *instrumenter, const struct typed_instruction *grow)
{
	if (may_refuse(instrumenter, grow)) {
		call_helper(instrumenter, "decide", grow, grow->gives, grow->gives, write_decision);
		replace_if_refused(instrumenter, *grow->gives.at, 0);
	}
}

static void after_grow(struct instrumenter *instrumenter, const struct typed_instruction *grow)
{
	if (may_refuse(instrumenter, grow))
		replace_if_refused(instrumenter, *grow->gives.at, UINT64_MAX);
}

const struct probe growth_probe = {.before = before, .after = after_grow};
