/* The code that takes a given choice, in the place of each instruction that has one. */
#include "blame/oracle-consult/rewrite.h"
#include "lib/wasm/host/arithmetic.h"

#define I32_TYPE "\x7f"
#define I64_TYPE "\x7e"
#define NO_LOCALS "\0"

enum {
	CALL_INDIRECT = 0x11,
	RETURN_CALL_INDIRECT = 0x13,
	CALL_REF = 0x14,
	RETURN_CALL_REF = 0x15,
	SELECT = 0x1b,
	GLOBAL_SET = 0x24,
	MEMORY_GROW = 0x40,
	I32_NE = 0x47,
	I32_LT_U = 0x49,
	I32_GT_S = 0x4a,
	I64_NE = 0x52,
	I32_ADD = 0x6a,
	I32_MUL = 0x6c,
	I32_AND = 0x71,
	I64_SHR_U = 0x88,
	I32_WRAP = 0xa7,
	I64_EXTEND = 0xad,
	TABLE_GROW = 0xfc000f,
	V128_STORE = 0xfd000b,
	V128_STORE64_LANE = 0xfd005b,
	I32_SPLAT = 0xfd0011,
	I64_SPLAT = 0xfd0012,
	V128_AND = 0xfd004e,
	V128_OR = 0xfd0050,
	V128_BITSELECT = 0xfd0052,
	V128_ANY_TRUE = 0xfd0053,
};

/* Growth. A refused grow asks for nothing, and its result is replaced with -1. */

static void emit_refusal(struct rewriter *rewriter, struct text *code, bool is_64)
{
	uint32_t constant = is_64 ? OP_I64_CONST : OP_I32_CONST;
	struct text body = {0};
	EMIT(&body, "\x01\x01" I32_TYPE); /* 1: whether this grow counts */
	if (rewriter->choices.grants_zero) {
		emit_indexed(&body, OP_LOCAL_GET, 0);
		emit_constant(&body, constant, 0);
		emit(&body, is_64 ? I64_NE : I32_NE);
	} else {
		emit_constant(&body, OP_I32_CONST, 1);
	}
	emit_indexed(&body, OP_LOCAL_TEE, 1);
	emit_constant(&body, OP_I64_CONST, (int64_t)rewriter->choices.refused_grows);
	emit_global(rewriter, &body, OP_GLOBAL_GET, GROWS_SO_FAR);
	emit(&body, I64_EXTEND);
	emit(&body, I64_SHR_U);
	emit(&body, I32_WRAP);
	emit(&body, I32_AND);
	emit_global(rewriter, &body, GLOBAL_SET, GROW_IS_REFUSED);

	emit_global(rewriter, &body, OP_GLOBAL_GET, GROWS_SO_FAR);
	emit_constant(&body, OP_I32_CONST, COUNTED_GROWS - 1);
	emit(&body, I32_LT_U);
	emit_indexed(&body, OP_LOCAL_GET, 1);
	emit(&body, I32_AND);
	emit_global(rewriter, &body, OP_GLOBAL_GET, GROWS_SO_FAR);
	emit(&body, I32_ADD);
	emit_global(rewriter, &body, GLOBAL_SET, GROWS_SO_FAR);
	emit_indexed(&body, OP_LOCAL_GET, 0);
	const char *type = is_64 ? I64_TYPE : I32_TYPE;
	emit_helper_call(rewriter, code, type, type, &body);
}

static void emit_if_refused(struct rewriter *rewriter, struct text *code, bool is_64, int value)
{
	struct text body = {0};
	EMIT(&body, NO_LOCALS);
	emit_constant(&body, is_64 ? OP_I64_CONST : OP_I32_CONST, value);
	emit_indexed(&body, OP_LOCAL_GET, 0);
	emit_global(rewriter, &body, OP_GLOBAL_GET, GROW_IS_REFUSED);
	emit(&body, SELECT);
	const char *type = is_64 ? I64_TYPE : I32_TYPE;
	emit_helper_call(rewriter, code, type, type, &body);
}

static void emit_grow(struct rewriter *rewriter, struct text *code,
                      struct wasm_instruction instruction, struct bytes encoded)
{
	enum wasm_kind kind = instruction.opcode == MEMORY_GROW ? KIND_MEMORY : KIND_TABLE;
	bool is_64 = instruction.operand < rewriter->module->entities[kind].count &&
	             wasm_entity(rewriter->module, kind, (uint32_t)instruction.operand)->is_64;
	emit_refusal(rewriter, code, is_64);
	emit_if_refused(rewriter, code, is_64, 0);
	text_add(code, encoded.data, encoded.size);
	emit_if_refused(rewriter, code, is_64, -1);
}

/*
 * NaNs. The spec lets a computed one have either sign. It is quiet, and its payload is free only if
 * an operand was a NaN that is not canonical. Scalars are put in vectors, so one code serves both.
 */

static const struct shape {
	char type;
	uint32_t splat, extract; /* 0 for a vector */
	uint32_t differs, bits_differ;
	uint64_t canonical, sign;
} shapes[] = {
    [ONE_F32] = {0x7d, 0xfd0013, 0xfd001f, 0xfd0042, 0xfd0038, 0x7fc000007fc00000,
                 0x8000000080000000},
    [ONE_F64] = {0x7c, 0xfd0014, 0xfd0021, 0xfd0048, 0xfd00d7, 0x7ff8000000000000,
                 0x8000000000000000},
    [FOUR_F32] = {0x7b, 0, 0, 0xfd0042, 0xfd0038, 0x7fc000007fc00000, 0x8000000080000000},
    [TWO_F64] = {0x7b, 0, 0, 0xfd0048, 0xfd00d7, 0x7ff8000000000000, 0x8000000000000000},
};

static void emit_vector(struct text *code, uint64_t half)
{
	emit_constant(code, OP_I64_CONST, (int64_t)half);
	emit(code, I64_SPLAT);
}

static void emit_as_vector(struct text *code, uint32_t local, const struct shape *shape)
{
	emit_indexed(code, OP_LOCAL_GET, local);
	if (shape->splat)
		emit(code, shape->splat);
}

static void emit_nan_lanes(struct text *code, uint32_t local, const struct shape *shape)
{
	emit_as_vector(code, local, shape);
	emit_as_vector(code, local, shape);
	emit(code, shape->differs);
}

/* All ones in each lane where an operand is a NaN that is not canonical. */
static void emit_free_payloads(struct text *code, const struct arithmetic *row)
{
	const struct shape *from = &shapes[row->from];
	emit_vector(code, 0);
	for (uint32_t i = 0; i < row->operands; i++) {
		emit_as_vector(code, i, from);
		emit_vector(code, ~from->sign);
		emit(code, V128_AND);
		emit_vector(code, from->canonical);
		emit(code, from->bits_differ);
		emit_nan_lanes(code, i, from);
		emit(code, V128_AND);
		emit(code, V128_OR);
	}
	if (row->from != row->to) { /* The lanes do not line up, so one frees all. */
		emit(code, V128_ANY_TRUE);
		emit_constant(code, OP_I32_CONST, -1);
		emit(code, I32_MUL);
		emit(code, I32_SPLAT);
	}
}

static uint64_t next_nan_bits(struct rewriter *rewriter)
{
	uint64_t site = rewriter->nan_sites++, bits = site << 8 | rewriter->choices.nan_pattern;
	switch (rewriter->choices.nan_pattern) {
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

static void emit_arithmetic(struct rewriter *rewriter, struct text *code, uint32_t opcode)
{
	const struct arithmetic *row = arithmetic_of(opcode);
	const struct shape *from = &shapes[row->from], *to = &shapes[row->to];
	uint32_t chosen_bits = row->operands, result = chosen_bits + 1;
	char params[5] = {0}, results[] = {to->type, '\0'};
	struct text body = {0};
	text_add(&body, (char[]){1, 1, to->type}, 3);
	for (uint32_t i = 0; i < row->operands; i++) {
		params[i] = from->type;
		emit_indexed(&body, OP_LOCAL_GET, i);
	}
	params[chosen_bits] = *I64_TYPE;
	emit(&body, opcode);
	emit_indexed(&body, OP_LOCAL_SET, result);

	emit_free_payloads(&body, row);
	emit_vector(&body, to->sign);
	emit(&body, V128_OR);
	emit_indexed(&body, OP_LOCAL_GET, chosen_bits);
	emit(&body, I64_SPLAT);
	emit(&body, V128_AND);
	emit_vector(&body, to->canonical);
	emit(&body, V128_OR);

	emit_as_vector(&body, result, to);
	emit_nan_lanes(&body, result, to);
	emit(&body, V128_BITSELECT);
	if (to->extract)
		emit_indexed(&body, to->extract, 0);

	emit_constant(code, OP_I64_CONST, (int64_t)next_nan_bits(rewriter));
	emit_helper_call(rewriter, code, params, results, &body);
}

/*
 * The stack. A caller hands its depth over in a global, which the callee clears, so that no trap or
 * exception leaves a count behind.
 */

enum { SHALLOW_DEPTH = 100, LOCALS_PER_DEPTH = 16 };

static int64_t frame_of(const struct rewriter *rewriter)
{
	return 1 + rewriter->locals / LOCALS_PER_DEPTH;
}

void emit_entry(struct rewriter *rewriter, struct text *code)
{
	if (!rewriter->choices.is_shallow)
		return;
	emit_global(rewriter, code, OP_GLOBAL_GET, DEPTH_OF_CALLER);
	emit_indexed(code, OP_LOCAL_TEE, rewriter->locals);
	emit_constant(code, OP_I32_CONST, 0);
	emit_global(rewriter, code, GLOBAL_SET, DEPTH_OF_CALLER);
	emit_constant(code, OP_I32_CONST, SHALLOW_DEPTH - frame_of(rewriter));
	emit(code, I32_GT_S);

	/* Only the engine can raise this trap, so the first helper calls itself without end. */
	struct text endless = {0};
	EMIT(&endless, NO_LOCALS);
	emit_indexed(&endless, OP_CALL, rewriter->module->entities[KIND_FUNCTION].count);
	EMIT(code, "\x04\x40"); /* if */
	emit_helper_call(rewriter, code, "", "", &endless);
	emit(code, OP_END);
}

static bool is_tail_call(uint32_t opcode)
{
	return opcode == OP_RETURN_CALL || opcode == RETURN_CALL_INDIRECT || opcode == RETURN_CALL_REF;
}

static void emit_depth(struct rewriter *rewriter, struct text *code, uint32_t opcode)
{
	emit_indexed(code, OP_LOCAL_GET, rewriter->locals);
	emit_constant(code, OP_I32_CONST, is_tail_call(opcode) ? 0 : frame_of(rewriter));
	emit(code, I32_ADD);
	emit_global(rewriter, code, GLOBAL_SET, DEPTH_OF_CALLER);
}

static void emit_torn_store(struct rewriter *rewriter, struct text *code, struct bytes encoded)
{
	enum { NAMES_MEMORY = 0x40 };
	struct cursor in = cursor_over(encoded);
	cursor_byte(&in);
	cursor_unsigned(&in);
	uint32_t flags = cursor_unsigned(&in) & NAMES_MEMORY;
	struct bytes rest = {in.at, (size_t)(in.end - in.at)};
	uint32_t memory = flags ? (uint32_t)cursor_unsigned(&in) : 0;
	struct text body = {0};
	EMIT(&body, NO_LOCALS "\x20\0\x20\1");
	emit_indexed(&body, V128_STORE64_LANE, flags);
	text_add(&body, rest.data, rest.size);
	EMIT(&body, "\0\x20\0\x20\1");
	text_add(&body, encoded.data, encoded.size);
	bool is_64 = wasm_entity(rewriter->module, KIND_MEMORY, memory)->is_64;
	emit_helper_call(rewriter, code, is_64 ? I64_TYPE "\x7b" : I32_TYPE "\x7b", "", &body);
}

unsigned site_of(uint32_t opcode)
{
	if (opcode == V128_STORE)
		return SITE_VECTOR_STORE;
	if (opcode == MEMORY_GROW || opcode == TABLE_GROW)
		return SITE_GROW;
	if (opcode == OP_CALL || opcode == CALL_INDIRECT || opcode == CALL_REF || is_tail_call(opcode))
		return SITE_CALL;
	return (arithmetic_of(opcode) ? SITE_ARITHMETIC : 0) | (is_relaxed(opcode) ? SITE_RELAXED : 0);
}

void emit_site(struct rewriter *rewriter, struct text *code, struct wasm_instruction instruction,
               struct bytes encoded)
{
	unsigned site = site_of(instruction.opcode);
	if (site & SITE_CALL && rewriter->choices.is_shallow)
		emit_depth(rewriter, code, instruction.opcode);
	if (site & SITE_GROW && rewriter->choices.refused_grows)
		emit_grow(rewriter, code, instruction, encoded);
	else if (site & SITE_VECTOR_STORE && rewriter->choices.tears_stores)
		emit_torn_store(rewriter, code, encoded);
	else if (site & SITE_ARITHMETIC && rewriter->choices.nan_pattern != NANS_AS_THEY_COME)
		emit_arithmetic(rewriter, code, instruction.opcode);
	else
		text_add(code, encoded.data, encoded.size);
}
