/* Makes the stack run out: at a small depth, or when a budget is spent. */
#include "lib/wasm/instrument/probe.h"

/* Only the engine can raise this trap. */
static void write_endless(struct instrumenter *instrumenter, uint32_t helper,
                          const struct typed_instruction *none, struct text *code)
{
	(void)instrumenter, (void)none;
	PUT(code, OP_CALL, helper);
}

static void exhaust_if(struct instrumenter *instrumenter)
{
	PUT(&instrumenter->code, OP_IF, .type = NO_TYPE);
	if (instrumenter->probes.is_unreachable_when_spent)
		PUT(&instrumenter->code, OP_UNREACHABLE);
	else
		call_helper(instrumenter, "exhaust", NULL, NO_TYPES, NO_TYPES, write_endless);
	PUT(&instrumenter->code, OP_END);
}

/*
 * A caller hands its depth over in a global, which the callee clears, so that no trap or exception
 * leaves a count behind.
 */

enum { SHALLOW_DEPTH = 100, LOCALS_PER_DEPTH = 16, INSTRUCTIONS_PER_DEPTH = 32 };

/* A quick register allocator gives a slot to every value, so long code may have a large frame. */
static int64_t depth_of_frame(const struct instrumenter *instrumenter)
{
	int64_t length = instrumenter->probes.is_shallow ? instrumenter->last - instrumenter->first : 0;
	return 1 + instrumenter->depth_local / LOCALS_PER_DEPTH + length / INSTRUCTIONS_PER_DEPTH;
}

/* 0 for no limit. */
static int64_t most_depth(const struct instrumenter *instrumenter)
{
	return instrumenter->probes.is_shallow ? SHALLOW_DEPTH : instrumenter->probes.most_depth;
}

static void take_depth(struct instrumenter *instrumenter)
{
	if (!most_depth(instrumenter))
		return;
	struct text *code = &instrumenter->code;
	instrumenter->depth_local = add_local(instrumenter->module, instrumenter->function, I32);
	PUT(code, OP_GLOBAL_GET, global_named(instrumenter, "depth", 0));
	PUT(code, OP_LOCAL_TEE, instrumenter->depth_local);
	PUT(code, OP_I32_CONST, 0);
	PUT(code, OP_GLOBAL_SET, global_named(instrumenter, "depth", 0));
	PUT(code, OP_I32_CONST, (uint64_t)(most_depth(instrumenter) - depth_of_frame(instrumenter)));
	PUT(code, OP_I32_GT_S);
	exhaust_if(instrumenter);
}

static void hand_depth_over(struct instrumenter *instrumenter, const struct typed_instruction *call)
{
	if (!most_depth(instrumenter) || !(call->operation->effects & CALLS))
		return;
	struct text *code = &instrumenter->code;
	bool is_tail_call = call->operation->effects & JUMPS;
	PUT(code, OP_LOCAL_GET, instrumenter->depth_local);
	PUT(code, OP_I32_CONST, is_tail_call ? 0 : (uint64_t)depth_of_frame(instrumenter));
	PUT(code, OP_I32_ADD);
	PUT(code, OP_GLOBAL_SET, global_named(instrumenter, "depth", 0));
}

const struct probe depth_probe = {.on_entry = take_depth, .before = hand_depth_over};

static void spend(struct instrumenter *instrumenter)
{
	if (!instrumenter->probes.budget)
		return;
	struct text *code = &instrumenter->code;
	uint32_t left = global_named(instrumenter, "budget", instrumenter->probes.budget);
	PUT(code, OP_GLOBAL_GET, left);
	PUT(code, OP_I32_EQZ);
	exhaust_if(instrumenter);
	PUT(code, OP_GLOBAL_GET, left);
	PUT(code, OP_I32_CONST, 1);
	PUT(code, OP_I32_SUB);
	PUT(code, OP_GLOBAL_SET, left);
}

static void spend_in_loop(struct instrumenter *instrumenter,
                          const struct typed_instruction *instruction)
{
	if (instruction->is.opcode == OP_LOOP)
		spend(instrumenter);
}

const struct probe budget_probe = {.on_entry = spend, .after = spend_in_loop};
