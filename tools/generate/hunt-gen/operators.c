/* The instructions on numbers, vectors and memory, and what keeps their results settled. */
#include "generate/hunt-gen/hunt.h"

typedef LIST(const struct operation *) operation_list;
/* By result. Each stands as often as its weight says. */
static operation_list chosen[NO_TYPE + 1], plain[V128 + 1];

static wasm_type result_of(const struct operation *operation)
{
	return operation->give_count ? operation->gives[0] : NO_TYPE;
}

static bool is_access(const struct operation *operation)
{
	return has_immediate(operation->opcode, MEMORY_ARGUMENT);
}

static bool is_atomic(const struct operation *operation)
{
	return operation->proposals & ONLY(PROPOSAL_THREADS);
}

static bool is_possible(const struct operation *operation)
{
	for (uint32_t i = is_access(operation); i < operation->take_count; i++)
		if (operation->takes[i] > V128 || !has_type(operation->takes[i]))
			return false;
	bool may_wait = is_atomic(operation) && strstr(operation->name, "wait");
	return operation->take_count && operation->give_count < 2 &&
	       !has_word("control calls i31 arrays", operation->family) &&
	       (!operation->give_count || has_type(result_of(operation))) && may_have(operation) &&
	       may_use(operation->family) && (!is_access(operation) || may_use("memory")) &&
	       (!may_wait || policy.shares_memory);
}

static bool is_plain(const struct operation *operation)
{
	return !operation->effects && !*immediates_of(operation->opcode) &&
	       operation->take_count == 2 && operation->takes[0] == result_of(operation) &&
	       operation->takes[1] == result_of(operation) && !same(operation->family, "shifts");
}

void choose_operators(void)
{
	for (size_t i = 0; i < COUNT(chosen); i++)
		chosen[i].count = plain[i % COUNT(plain)].count = 0;
	/* With few operators, they meet one another more often. */
	uint32_t percent = policy.is_close_up ? 100 : DRAW_FROM(((uint32_t[]){30, 70, 100, 100}));
	FOR_EACH_OPERATION (each) {
		if (!is_possible(each))
			continue;
		if (is_plain(each))
			APPEND(plain[result_of(each)], each);
		uint32_t weight =
		    weight_of(each->family) + (same(each->family, "arithmetic") || is_atomic(each));
		/* One instruction, with more cases in a back end than a whole family has. */
		weight *= each->opcode == OP_I8X16_SHUFFLE ? 8 : 1;
		/* Most values make a truncation trap. */
		weight = same(each->family, "truncations") ? weight > 0 : weight;
		for (weight *= chance(percent); weight; weight--)
			APPEND(chosen[result_of(each)], each);
	}
}

const struct operation *draw_plain_operator(wasm_type type)
{
	return type <= V128 && plain[type].count ? plain[type].at[draw_below(plain[type].count)] : NULL;
}

void put_address(struct draft *draft, wasm_type type, uint32_t width)
{
	/* A sum wraps and an offset does not, so neither may be folded into the other. */
	static const char *const computed[] = {
	    "{T} T.const(31) T.and",
	    "{T} T.const(28) T.and",
	    "{T} T.const(31) T.and",
	    "{T} T.const(28) T.and",
	    "{T} T.const(3) T.and T.const(3) T.shl",
	    "{T} T.const(3) T.and T.const(2) T.shl {T} T.const(15) T.and T.add",
	    "{T} T.const(-16) T.or T.const(24) T.add",
	    "{T} T.const(15) T.and T.const(16) T.or T.const(-9) T.add",
	    "{T} T.const(3) T.and T.const(0xc0000000) T.or T.const(2) T.shl",
	    "{T} T.const(3) T.and T.const(12) T.mul",
	    "{T} T.const(27) T.shr_u T.const(31) T.and",
	    "T.const(31) {T} T.const(15) T.and T.sub",
	};
	uint32_t kind = draw_below(100);
	if (kind < 2)
		put_expression(draft, type, EXACT);
	else if (kind < 3)
		put_number(draft, type, far_away(type) + draw_below(16));
	else if (kind < 8)
		put_number(draft, type, WASM_PAGE - width + draw_below(3) - 1);
	else if (kind < 40 || !try_text(draft, type, DRAW_FROM(computed)))
		put_number(draft, type, draw_below(WINDOW / 2));
}

/* Never both unaligned and out of bounds, since engines differ in which trap comes first. */
static void put_atomic_address(struct draft *draft, wasm_type type, uint32_t width)
{
	if (chance(4))
		put_number(draft, type, chance(50) ? 1 : WASM_PAGE - width * draw_below(2));
	else if (chance(40) || !try_text(draft, type, "{T} T.const(24) T.and"))
		put_number(draft, type, draw_below(WINDOW / 2) & -width);
}

static void put_place(struct draft *draft, struct wasm_instruction *access)
{
	static const uint32_t far[] = {255, 4095, 4096, WASM_PAGE - END_WINDOW, INT32_MAX, UINT32_MAX};
	const struct operation *operation = operation_of(access->opcode);
	uint32_t width = operation->width, memory = draw_memory(draft);
	wasm_type type = address_type(draft, KIND_MEMORY, memory);
	access->operand = memory;
	access->alignment = (uint8_t)__builtin_ctz(width);
	access->offset = chance(50) ? draw_below(WINDOW / 4 + 1) : 0;
	if (is_atomic(operation)) {
		access->offset -= access->offset % width;
		put_atomic_address(draft, type, width);
		return;
	}
	if (chance(20))
		access->alignment = 0;
	if (chance(3) && try_use(draft, "far-offset"))
		access->offset = chance(70) ? DRAW_FROM(far) : far_away(HAS(WIDE_OFFSETS) ? type : I32);
	put_address(draft, type, width);
}

static void put_divisor(struct draft *draft, wasm_type type)
{
	if (chance(policy.is_close_up ? 25 : 50))
		put_any_constant(draft, type);
	else if (policy.is_close_up || chance(30) || !try_text(draft, type, "{T} T.const(1) T.or"))
		put_expression(draft, type, EXACT);
}

static bool is_shift(const struct operation *operation)
{
	return same(operation->family, "shifts") ||
	       (same(operation->family, "vector-bits") && operation->takes[1] == I32);
}

static void put_shift_count(struct draft *draft, const struct operation *shift)
{
	struct filling *filling = WITH_TYPE(result_of(shift));
	filling->shape = shift->name;
	put_text(draft, filling, "{shift}");
}

static void put_operation(struct draft *draft, const struct operation *operation)
{
	bool is_blind_to_nans = operation->takes[0] != V128 &&
	                        (operation->effects & OPEN_NAN ||
	                         has_word("comparisons truncations saturations", operation->family));
	struct wasm_instruction instruction = {.opcode = operation->opcode};

	if (has_immediate(operation->opcode, LANE_INDEX))
		instruction.lane = (uint8_t)draw_below(16 / operation->width);
	if (operation->opcode == OP_I8X16_SHUFFLE)
		instruction = draw_shuffle();
	for (uint32_t i = 0; i < operation->take_count; i++)
		if (operation->takes[i] == ADDRESS)
			put_place(draft, &instruction);
		else if (i == 2 && same(operation->family, "waits"))
			put_number(draft, I64, 0); /* so it does not wait */
		else if (i == 1 && is_shift(operation) && chance(30))
			put_shift_count(draft, operation);
		else if (i == 1 && same(operation->family, "division"))
			put_divisor(draft, operation->takes[i]);
		else
			put_expression(draft, operation->takes[i], is_blind_to_nans ? LOOSE : EXACT);
	put_instruction(draft, instruction);
}

/* The spec leaves the bits of a computed NaN open, so a number takes its place: 77, or 0 in a lane.
 */
static const char *nan_replacement(wasm_type type, uint32_t lane_size)
{
#define TWICE " local.get(a) local.get(a) "
	if (type == V128)
		return lane_size == 4 ? "local.tee(a:T)" TWICE "f32x4.eq v128.and"
		                      : "local.tee(a:T)" TWICE "f64x2.eq v128.and";
	return type == F32 ? "local.tee(a:T) f32.const(0x429a0000)" TWICE "f32.eq select"
	                   : "local.tee(a:T) f64.const(0x4053400000000000)" TWICE "f64.eq select";
}

static bool may_replace_nans(struct draft *draft, wasm_type type, uint32_t lane_size)
{
	return may_write(WITH_TYPE(type), nan_replacement(type, lane_size)) &&
	       try_use(draft, typed("select", type));
}

bool try_arithmetic(struct draft *draft, wasm_type type, const char *text)
{
	if (!may_replace_nans(draft, type, 0) || !try_text(draft, type, text))
		return false;
	put_text(draft, WITH_TYPE(type), nan_replacement(type, 0));
	return true;
}

/* The one plain operator on floats is copysign, which would hide most of an operand. */
void put_binary_operator(struct draft *draft, wasm_type type)
{
	if (!(is_float(type) && chance(75) && try_arithmetic(draft, type, "T.add|sub|mul|min|max")))
		PUT_OP(draft, draw_plain_operator(type)->opcode);
}

bool put_operator(struct draft *draft, wasm_type result, enum nan_bits nans)
{
	if (is_reference(result) || !chosen[result].count)
		return false;
	const struct operation *operation = chosen[result].at[draw_below(chosen[result].count)];
	bool shows_nan = nans == EXACT && operation->effects & OPEN_NAN;
	if (shows_nan && !may_replace_nans(draft, result, operation->width))
		return false;
	put_operation(draft, operation);
	put_text(draft, WITH_TYPE(result), shows_nan ? nan_replacement(result, operation->width) : "");
	return true;
}
