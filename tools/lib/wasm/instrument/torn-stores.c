/* Stores a vector as QEMU does, whose low half lands even if the high half traps. */
#include "lib/wasm/instrument/probe.h"

static void write_halves(struct instrumenter *instrumenter, uint32_t helper,
                         const struct typed_instruction *store, struct text *code)
{
	(void)instrumenter, (void)helper;
	PUT(code, OP_LOCAL_GET, 0);
	PUT(code, OP_LOCAL_GET, 1);
	PUT(code, OP_V128_STORE64_LANE, store->is.operand, .offset = store->is.offset);
	PUT(code, OP_LOCAL_GET, 0);
	PUT(code, OP_LOCAL_GET, 1);
	encode_instruction(code, store->is);
}

static bool instead(struct instrumenter *instrumenter, const struct typed_instruction *store)
{
	bool tears = instrumenter->probes.tears_stores && store->is.opcode == OP_V128_STORE;
	if (tears)
		call_helper(instrumenter, "tear", store, store->takes, NO_TYPES, write_halves);
	return tears;
}

const struct probe torn_store_probe = {.instead = instead};
