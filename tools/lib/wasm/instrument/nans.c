/*
 * Chooses the bits of computed NaNs. The spec lets one have either sign. It is quiet, and its
 * payload is free only if an operand was a NaN that is not canonical. Scalars are put in vectors,
 * so one code serves both.
 */
#include "lib/wasm/instrument/probe.h"

static const struct lanes {
	uint32_t splat, extract, differs, bits_differ;
	uint64_t canonical, sign;
} singles = {OP_F32X4_SPLAT, OP_F32X4_EXTRACT_LANE, OP_F32X4_NE,
             OP_I32X4_NE,    0x7fc000007fc00000,    0x8000000080000000},
  doubles = {OP_F64X2_SPLAT, OP_F64X2_EXTRACT_LANE, OP_F64X2_NE,
             OP_I64X2_NE,    0x7ff8000000000000,    0x8000000000000000};

static const struct lanes *lanes_of_result(const struct operation *operation)
{
	return *operation->gives == F64 || operation->width == 8 ? &doubles : &singles;
}

static const struct lanes *lanes_of_operands(const struct operation *operation)
{
	if (*operation->takes == F64 || operation->opcode == OP_F32X4_DEMOTE_F64X2_ZERO)
		return &doubles;
	return *operation->takes == F32 || operation->opcode == OP_F64X2_PROMOTE_LOW_F32X4
	           ? &singles
	           : lanes_of_result(operation);
}

static void put_halves(struct text *code, uint64_t half)
{
	PUT(code, OP_V128_CONST, half, half);
}

static void put_as_vector(struct text *code, uint32_t local, wasm_type type,
                          const struct lanes *lanes)
{
	PUT(code, OP_LOCAL_GET, local);
	if (type != V128)
		PUT(code, lanes->splat);
}

static void put_nan_lanes(struct text *code, uint32_t local, wasm_type type,
                          const struct lanes *lanes)
{
	put_as_vector(code, local, type, lanes);
	put_as_vector(code, local, type, lanes);
	PUT(code, lanes->differs);
}

/* All ones in each lane where an operand is a NaN that is not canonical. */
static void put_free_payloads(struct text *code, const struct operation *operation)
{
	const struct lanes *lanes = lanes_of_operands(operation);
	put_halves(code, 0);
	for (uint32_t i = 0; i < operation->take_count; i++) {
		put_as_vector(code, i, *operation->takes, lanes);
		put_halves(code, ~lanes->sign);
		PUT(code, OP_V128_AND);
		put_halves(code, lanes->canonical);
		PUT(code, lanes->bits_differ);
		put_nan_lanes(code, i, *operation->takes, lanes);
		PUT(code, OP_V128_AND);
		PUT(code, OP_V128_OR);
	}
	if (lanes != lanes_of_result(operation)) { /* They do not line up, so one frees all. */
		PUT(code, OP_V128_ANY_TRUE);
		PUT(code, OP_I32_CONST, UINT32_MAX);
		PUT(code, OP_I32_MUL);
		PUT(code, OP_I32X4_SPLAT);
	}
}

/* It takes the operands, and then the chosen bits. */
static void write_arithmetic(struct instrumenter *instrumenter, uint32_t helper,
                             const struct typed_instruction *instruction, struct text *code)
{
	const struct operation *operation = instruction->operation;
	const struct lanes *lanes = lanes_of_result(operation);
	wasm_type type = *operation->gives;
	uint32_t result = add_local(instrumenter->module, helper, type);
	for (uint32_t i = 0; i < operation->take_count; i++)
		PUT(code, OP_LOCAL_GET, i);
	PUT(code, operation->opcode);
	PUT(code, OP_LOCAL_SET, result);

	put_free_payloads(code, operation);
	put_halves(code, lanes->sign);
	PUT(code, OP_V128_OR);
	PUT(code, OP_LOCAL_GET, operation->take_count);
	PUT(code, OP_I64X2_SPLAT);
	PUT(code, OP_V128_AND);
	put_halves(code, lanes->canonical);
	PUT(code, OP_V128_OR);

	put_as_vector(code, result, type, lanes);
	put_nan_lanes(code, result, type, lanes);
	PUT(code, OP_V128_BITSELECT);
	if (type != V128)
		PUT(code, lanes->extract, .lane = 0);
}

static uint64_t choose_bits(uint32_t pattern, uint64_t site)
{
	uint64_t bits = site << 8 | pattern;
	switch (pattern) {
	case NANS_ALL_CLEAR:
		return 0;
	case NANS_ALL_SET:
		return UINT64_MAX;
	case NANS_ALTERNATING:
		return site % 2 ? UINT64_MAX : 0;
	default:
		for (int round = 0; round < 3; round++)
			bits = (bits ^ bits >> 29) * 0x9e3779b97f4a7c15;
		return bits;
	}
}

static bool instead(struct instrumenter *instrumenter, const struct typed_instruction *instruction)
{
	const struct operation *operation = instruction->operation;
	if (instrumenter->probes.nan_pattern == NANS_AS_THEY_COME || !(operation->effects & OPEN_NAN))
		return false;
	wasm_type params[COUNT(operation->takes)];
	memcpy(params, operation->takes, sizeof params);
	params[operation->take_count] = I64;
	PUT(&instrumenter->code, OP_I64_CONST,
	    choose_bits(instrumenter->probes.nan_pattern, instrumenter->nan_sites++));
	call_helper(instrumenter, "choose NaNs", instruction,
	            (struct type_list){params, operation->take_count + 1U}, instruction->gives,
	            write_arithmetic);
	return true;
}

const struct probe nan_probe = {.instead = instead};
