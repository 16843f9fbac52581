#include "generate/lib/draw.h"

/* clang-format off */
static const int64_t i32_edges[] = {
	0, 1, 2, 3, 5, 7, 8, 10, 16, 31, 32, 33, 127, 128, 255, 256, 257, 2047, 2048, 4095, 4096, 4097,
	0x7fff, 0x8000, 0xffff, 0x10000, 0x12345, 0xfff000, 0x00ff00ff, 0x55555555, 0x7ffff800,
	INT32_MAX, -1, -2, -7, -32, -128, -255, -256, -257, -2048, -2049, -4095, -4096, -0x8000,
	-0x10000, -0x1000000, INT32_MIN,
};
static const int64_t i64_edges[] = {
	0, 1, 2, 3, 8, 10, 31, 32, 33, 63, 64, 65, 255, 256, 2048, 4095, 4096, 0xffff, 0x10000,
	INT32_MAX, 0x80000000, UINT32_MAX, 0x100000000, 0x100000001, 0x17fffffff, 0xffff00000000,
	0x20000020000001, 0x5555555555555555, INT64_MAX, -1, -2, -32, -256, -2049, -4096, INT32_MIN,
	-0x80000001LL, -0x100000000, -0xffff00000001, INT64_MIN,
};
/* Zeros, halves, the limits of conversions, the least and greatest, infinities, quiet NaNs. */
static const uint64_t f32_edges[] = {
	0, 0x80000000, 0x3f800000, 0xbf800000, 0x3f000000, 0xbf000000, 0x40000000, 0x40200000,
	0x3dcccccd, 0x41f80000, 0x4b000001, 0x4effffff, 0x4f000000, 0xcf000000, 0x4f800000, 0x5f000000,
	1, 0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000, 0xffc12345,
};
static const uint64_t f64_edges[] = {
	0, 0x8000000000000000, 0x3ff0000000000000, 0xbff0000000000000, 0x3fe0000000000000,
	0xbfe0000000000000, 0x4000000000000000, 0x4004000000000000, 0x3fb999999999999a,
	0x403f000000000000, 0x4330000000000001, 0x41dfffffffe00000, 0x41e0000000000000,
	0xc1e0000000100000, 0x41f0000000000000, 0x43e0000000000000, 1, 0x7fefffffffffffff,
	0x7ff0000000000000, 0xfff0000000000000, 0x7ff8000000000000, 0xfff8000000012345,
};
/* clang-format on */

static uint64_t state;

/* FNV-1a, then SplitMix64. */
void seed_with(const char *name)
{
	for (state = 0xcbf29ce484222325; *name; name++)
		state = (state ^ (uint8_t)*name) * 0x100000001b3;
}

static uint64_t draw(void)
{
	uint64_t bits = state += 0x9e3779b97f4a7c15;
	bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
	bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
	return bits ^ bits >> 31;
}

uint32_t draw_below(size_t limit)
{
	return (uint32_t)(draw() % limit);
}

struct typed_value number(enum value_type type, uint64_t bits)
{
	return (struct typed_value){type, {type == I32 || type == F32 ? (uint32_t)bits : bits, 0}};
}

/* A float is from 2 to 512, of either sign, so that most conversions succeed. */
struct typed_value draw_ordinary(enum value_type type)
{
	uint64_t bits = draw();
	if (type == F32)
		return number(type, (bits & 0x83ffffff) | 0x40000000);
	return number(type, type == F64 ? (bits & 0x807fffffffffffff) | 0x4000000000000000 : bits);
}

size_t edge_count(enum value_type type)
{
	static const size_t counts[] = {COUNT(i32_edges), COUNT(i64_edges), COUNT(f32_edges),
	                                COUNT(f64_edges)};
	return counts[type];
}

struct typed_value edge(enum value_type type, size_t index)
{
	if (is_float(type))
		return number(type, (type == F32 ? f32_edges : f64_edges)[index]);
	return number(type, (uint64_t)(type == I32 ? i32_edges : i64_edges)[index]);
}

struct typed_value draw_edge(enum value_type type)
{
	return edge(type, draw_below(edge_count(type)));
}

bool chance(uint32_t percent)
{
	return draw_below(100) < percent;
}

static uint64_t draw_lane(enum value_type type, uint32_t bits)
{
	if (bits >= 32)
		return (chance(75) ? draw_edge(type) : draw_ordinary(type)).bits.low;
	uint64_t least = (UINT64_C(1) << bits) / 2;
	uint64_t lanes[] = {0,    1,     2, least / 2, least - 1, least, least + 1, 2 * least - 1,
	                    0xff, draw()};
	return lanes[draw_below(COUNT(lanes))] & (2 * least - 1);
}

struct typed_value draw_vector(void)
{
	static const struct {
		enum value_type type;
		uint32_t bits;
	} shapes[] = {{I32, 8}, {I32, 16}, {I32, 32}, {I64, 64}, {F32, 32}, {F64, 64}};
	size_t shape = draw_below(COUNT(shapes));
	bool is_splat = chance(25);
	uint64_t halves[2] = {0}, lane = 0;
	for (uint32_t at = 0; at < 128; at += shapes[shape].bits) {
		lane = is_splat && at ? lane : draw_lane(shapes[shape].type, shapes[shape].bits);
		halves[at / 64] |= lane << at % 64;
	}
	return (struct typed_value){V128, {halves[0], halves[1]}};
}
