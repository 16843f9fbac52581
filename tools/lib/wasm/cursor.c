#include "lib/wasm/wasm.h"

struct cursor cursor_over(struct bytes bytes)
{
	return (struct cursor){.at = bytes.data,
	                       .end = bytes.size ? bytes.data + bytes.size : bytes.data};
}

void cursor_fail(struct cursor *in)
{
	in->at = in->end;
	in->failed = true;
}

struct bytes cursor_take(struct cursor *in, uint64_t size)
{
	if (size > (uint64_t)(in->end - in->at)) {
		cursor_fail(in);
		size = 0;
	}
	struct bytes taken = {in->at, (size_t)size};
	if (size)
		in->at += size;
	return taken;
}

uint8_t cursor_byte(struct cursor *in)
{
	if (in->at != in->end)
		return *in->at++;
	cursor_fail(in);
	return 0;
}

static uint64_t leb128(struct cursor *in, bool is_signed)
{
	uint64_t number = 0;
	for (uint32_t shift = 0; shift < 64; shift += 7) {
		uint8_t byte = cursor_byte(in);
		number |= (uint64_t)(byte & 0x7f) << shift;
		if (byte & 0x80)
			continue;
		bool extends = is_signed && byte & 0x40 && shift + 7 < 64;
		return extends ? number | UINT64_MAX << (shift + 7) : number;
	}
	cursor_fail(in);
	return 0;
}

uint64_t cursor_unsigned(struct cursor *in)
{
	return leb128(in, false);
}

int64_t cursor_signed(struct cursor *in)
{
	return (int64_t)leb128(in, true);
}

uint32_t cursor_index(struct cursor *in, uint32_t limit)
{
	uint64_t index = cursor_unsigned(in);
	if (index < limit)
		return (uint32_t)index;
	cursor_fail(in);
	return 0;
}

uint32_t cursor_count(struct cursor *in)
{
	return cursor_index(in, (uint32_t)(in->end - in->at));
}

struct bytes cursor_sized(struct cursor *in)
{
	return cursor_take(in, cursor_unsigned(in));
}
