/* Steps over instructions, noting what each may do to an instance's state. */
#include "lib/wasm/wasm.h"

enum {
	READS = READS_STATE,
	WRITES = READS_STATE | WRITES_STATE,
	LOADS = READS | USES_MEMORY,
	STORES = WRITES | USES_MEMORY,
	CALLS = READS | CALLS_INDIRECTLY,
	MOVES = WRITES | MOVES_FUNCTIONS,
};

/*
 * Immediates: u unsigned, s signed or a heap type, t value or block type, m memory argument, b
 * byte, 4 8 v that many bytes (v is 16), c catch clause. After * the next one comes as a vector.
 */
static const struct form {
	uint32_t first, last;
	char immediates[5];
	uint8_t effects;
} forms[] = {
    {0x45, 0xc4, "", 0},
    {0x20, 0x22, "u", 0},
    {0x41, 0x42, "s", 0},
    {0x00, 0x01, "", 0},
    {0x02, 0x04, "t", 0},
    {0x05, 0x05, "", 0},
    {0x06, 0x06, "t", 0},
    {0x07, 0x09, "u", 0},
    {0x0a, 0x0b, "", 0},
    {0x0c, 0x0d, "u", 0},
    {0x0e, 0x0e, "*uu", 0},
    {0x0f, 0x0f, "", 0},
    {0x10, 0x10, "u", 0},
    {0x11, 0x11, "uu", CALLS},
    {0x12, 0x12, "u", 0},
    {0x13, 0x13, "uu", CALLS},
    {0x14, 0x15, "u", CALLS | MOVES_FUNCTIONS},
    {0x18, 0x18, "u", 0},
    {0x19, 0x1b, "", 0},
    {0x1c, 0x1c, "*t", 0},
    {0x1f, 0x1f, "t*c", 0},
    {0x23, 0x23, "u", READS},
    {0x24, 0x24, "u", WRITES},
    {0x25, 0x25, "u", READS},
    {0x26, 0x26, "u", MOVES},
    {0x28, 0x35, "m", LOADS},
    {0x36, 0x3e, "m", STORES},
    {0x3f, 0x3f, "u", READS},
    {0x40, 0x40, "u", WRITES},
    {0x43, 0x43, "4", 0},
    {0x44, 0x44, "8", 0},
    {0xd0, 0xd0, "s", 0},
    {0xd1, 0xd1, "", 0},
    {0xd2, 0xd2, "u", 0},
    {0xd3, 0xd4, "", 0},
    {0xd5, 0xd6, "u", 0},
    /* Structs and arrays. */
    {0xfb0000, 0xfb0001, "u", 0},
    {0xfb0002, 0xfb0005, "uu", WRITES},
    {0xfb0006, 0xfb0007, "u", 0},
    {0xfb0008, 0xfb000a, "uu", READS},
    {0xfb000b, 0xfb000e, "u", WRITES},
    {0xfb000f, 0xfb000f, "", 0},
    {0xfb0010, 0xfb0010, "u", WRITES},
    {0xfb0011, 0xfb0013, "uu", WRITES},
    {0xfb0014, 0xfb0017, "s", 0},
    {0xfb0018, 0xfb0019, "buss", 0},
    {0xfb001a, 0xfb001e, "", 0},
    /* Saturating conversions, bulk memory, tables, wide arithmetic. */
    {0xfc0000, 0xfc0007, "", 0},
    {0xfc0008, 0xfc0008, "uu", STORES},
    {0xfc0009, 0xfc0009, "u", WRITES},
    {0xfc000a, 0xfc000a, "uu", STORES},
    {0xfc000b, 0xfc000b, "u", STORES},
    {0xfc000c, 0xfc000c, "uu", WRITES},
    {0xfc000d, 0xfc000d, "u", WRITES},
    {0xfc000e, 0xfc000e, "uu", WRITES},
    {0xfc000f, 0xfc0011, "u", MOVES},
    {0xfc0013, 0xfc0016, "", 0},
    /* Vectors. */
    {0xfd0000, 0xfd000a, "m", LOADS},
    {0xfd000b, 0xfd000b, "m", STORES},
    {0xfd000c, 0xfd000d, "v", 0},
    {0xfd000e, 0xfd0014, "", 0},
    {0xfd0015, 0xfd0022, "b", 0},
    {0xfd0023, 0xfd0053, "", 0},
    {0xfd0054, 0xfd0057, "mb", LOADS},
    {0xfd0058, 0xfd005b, "mb", STORES},
    {0xfd005c, 0xfd005d, "m", LOADS},
    {0xfd005e, 0xfd0113, "", 0},
    /* Atomics: notify and wait, the fence, loads, and all that store. */
    {0xfe0000, 0xfe0002, "m", LOADS},
    {0xfe0003, 0xfe0003, "b", 0},
    {0xfe0010, 0xfe0016, "m", LOADS},
    {0xfe0017, 0xfe004e, "m", STORES},
};

static uint64_t read_immediate(struct cursor *in, char kind)
{
	enum { REF_NULL_TYPE = -0x1d, REF_TYPE = -0x1c, NAMES_MEMORY = 0x40, FIRST_CATCH_ALL = 2 };
	uint64_t value = 0;
	switch (kind) {
	case 'u':
		return cursor_unsigned(in);
	case 's':
		return (uint64_t)cursor_signed(in);
	case 'b':
		return cursor_byte(in);
	case 't': {
		int64_t type = cursor_signed(in);
		return (uint64_t)(type == REF_NULL_TYPE || type == REF_TYPE ? cursor_signed(in) : type);
	}
	case 'm':
		if (cursor_unsigned(in) & NAMES_MEMORY)
			cursor_unsigned(in);
		return cursor_unsigned(in);
	case 'c':
		if (cursor_byte(in) < FIRST_CATCH_ALL)
			cursor_unsigned(in);
		return cursor_unsigned(in);
	default: {
		struct bytes bits = cursor_take(in, kind == 'v' ? 16 : (uint64_t)(kind - '0'));
		for (size_t i = 0; i < bits.size && i < sizeof value; i++)
			value |= (uint64_t)bits.data[i] << 8 * i;
		return value;
	}
	}
}

struct wasm_instruction wasm_next_instruction(struct cursor *in)
{
	struct wasm_instruction instruction = {.opcode = cursor_byte(in)};
	if (instruction.opcode >= 0xfb)
		instruction.opcode = instruction.opcode << 16 | cursor_index(in, 0x10000);

	for (const struct form *form = forms; form < forms + COUNT(forms); form++) {
		if (instruction.opcode < form->first || instruction.opcode > form->last)
			continue;
		for (const char *kind = form->immediates; *kind; kind++) {
			uint32_t times = 1;
			if (*kind == '*') {
				times = cursor_count(in);
				kind++;
			}
			while (times--) {
				uint64_t value = read_immediate(in, *kind);
				if (kind == form->immediates)
					instruction.operand = value;
			}
		}
		instruction.effects = form->effects;
		return instruction;
	}
	cursor_fail(in);
	return instruction;
}
