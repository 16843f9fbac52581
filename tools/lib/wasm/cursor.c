#include "lib/wasm/cursor.h"

const uint8_t wasm_type_codes[NO_TYPE + 1] = {
    [I32] = 0x7f,        [I64] = 0x7e,       [F32] = 0x7d,         [F64] = 0x7c,
    [V128] = 0x7b,       [FUNCREF] = 0x70,   [EXTERNREF] = 0x6f,   [EXNREF] = 0x69,
    [ANYREF] = 0x6e,     [EQREF] = 0x6d,     [I31REF] = 0x6c,      [STRUCTREF] = 0x6b,
    [ARRAYREF] = 0x6a,   [NULLREF] = 0x71,   [NULLFUNCREF] = 0x73, [NULLEXTERNREF] = 0x72,
    [NULLEXNREF] = 0x74, [PACKED_I8] = 0x78, [PACKED_I16] = 0x77,  [NO_TYPE] = 0x40,
};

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

bool cursor_accept(struct cursor *in, uint8_t byte)
{
	return in->at != in->end && *in->at == byte && cursor_take(in, 1).size;
}

struct bytes cursor_since(const struct cursor *in, const uint8_t *start)
{
	return (struct bytes){start, (size_t)(in->at - start)};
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

static wasm_type type_with_code(struct cursor *in, uint8_t code)
{
	for (wasm_type type = 0; type < NO_TYPE; type++)
		if (wasm_type_codes[type] == code)
			return type;
	cursor_fail(in);
	return ANYREF;
}

wasm_type cursor_heap_type(struct cursor *in)
{
	enum { LAST_INDEX = NON_NULL - FIRST_DEFINED_TYPE - 1 };
	int64_t heap = cursor_signed(in);
	if (heap >= 0)
		return reference_to(heap < LAST_INDEX ? (uint32_t)heap : LAST_INDEX);
	return type_with_code(in, heap & 0x7f);
}

wasm_type cursor_type(struct cursor *in)
{
	uint8_t code = cursor_byte(in);
	if (code == CODE_OF_NULLABLE || code == CODE_OF_NON_NULL)
		return cursor_heap_type(in) | (code == CODE_OF_NON_NULL ? NON_NULL : 0);
	return type_with_code(in, code);
}
