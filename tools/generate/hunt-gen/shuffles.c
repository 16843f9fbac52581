/* The lanes of a shuffle. Back ends have an instruction for each of some patterns, and look for
 * those. */
#include "generate/hunt-gen/hunt.h"

enum { VECTOR_SIZE = 16 };
enum pattern {
	ANY,
	ONE_OPERAND,
	ZIP,
	UNZIP,
	TRANSPOSE,
	WINDOW_OF_BOTH,
	REVERSE,
	SPLAT,
	BLEND,
	INSERT,
	PATTERNS
};

struct shuffle {
	enum pattern pattern;
	uint32_t count;         /* of lanes in one operand */
	uint32_t first, second; /* below twice that */
};

static uint32_t source_of(struct shuffle shuffle, uint32_t lane)
{
	uint32_t count = shuffle.count, odd = shuffle.first % 2;
	switch (shuffle.pattern) {
	case ONE_OPERAND:
		return odd * count + draw_below(count);
	case ZIP:
		return lane / 2 + odd * count / 2 + lane % 2 * count;
	case UNZIP:
		return 2 * lane + odd;
	case TRANSPOSE:
		return (lane & ~1U) + odd + lane % 2 * count;
	case WINDOW_OF_BOTH:
		return (lane + shuffle.first) % (shuffle.second % 2 ? count : 2 * count);
	case REVERSE:
		return lane ^ ((2U << shuffle.first % 4) - 1) % count;
	case SPLAT:
		return shuffle.first;
	case BLEND:
		return lane + count * draw_below(2);
	case INSERT:
		return lane == shuffle.first % count ? shuffle.second : lane;
	default:
		return draw_below(2 * count);
	}
}

struct wasm_instruction draw_shuffle(void)
{
	uint32_t size = 1U << draw_below(4), count = VECTOR_SIZE / size;
	struct shuffle shuffle = {.pattern = (enum pattern)draw_below(PATTERNS), .count = count};
	shuffle.first = draw_below(2 * count);
	shuffle.second = draw_below(2 * count);
	uint32_t swap = chance(25) ? VECTOR_SIZE : 0, stray = draw_below(8 * VECTOR_SIZE), from = 0;

	/* Now and then one byte strays, so that the pattern is a near miss. */
	struct wasm_instruction instruction = {.opcode = OP_I8X16_SHUFFLE};
	for (uint32_t byte = 0; byte < VECTOR_SIZE; byte++) {
		from = byte % size ? from + 1 : source_of(shuffle, byte / size) * size;
		uint64_t index = byte == stray ? draw_below(2 * VECTOR_SIZE) : from ^ swap;
		*(byte < 8 ? &instruction.operand : &instruction.second) |= index << byte % 8 * 8;
	}
	return instruction;
}
