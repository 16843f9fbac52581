#include "lib/wasm/opcode.h"

#define WITH(...) .immediates = {__VA_ARGS__},
#define MAY(what) .effects = (what),
#define TAKES(...)
#define GIVES(...)
#define WIDTH(bytes)
#define FAMILY(words)
#define SINCE(proposal)

static const struct {
	bool is_known;
	uint8_t immediates[3];
	uint16_t effects;
} opcodes[OPCODE_SLOTS] = {
#define ROW(identifier, opcode, name, columns) [OPCODE_SLOT(opcode)] = {.is_known = true, columns},
#include "lib/wasm/instructions.def"
};

const uint8_t *immediates_of(uint32_t opcode)
{
	uint32_t slot = OPCODE_SLOT(opcode);
	return slot < OPCODE_SLOTS && opcodes[slot].is_known ? opcodes[slot].immediates : NULL;
}

bool has_immediate(uint32_t opcode, enum immediate kind)
{
	return immediates_of(opcode)[0] == kind || immediates_of(opcode)[1] == kind;
}

uint16_t effects_of(uint32_t opcode)
{
	return opcodes[OPCODE_SLOT(opcode)].effects;
}
