/* The part of the table that the runner needs too. */
#pragma once

#include "lib/wasm/effect.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Gives each opcode a small number of its own, by which to index a table. */
enum { FIRST_PREFIX = 0xfb, OPCODES_OF_A_PREFIX = 0x120, OPCODE_SLOTS = 5 * OPCODES_OF_A_PREFIX };
#define OPCODE_SLOT(opcode)                                                                        \
	((opcode) >> 16                                                                                \
	     ? (((opcode) >> 16) - FIRST_PREFIX + 1) * OPCODES_OF_A_PREFIX + ((opcode)&0xffff)         \
	     : (opcode))

enum immediate {
	NO_IMMEDIATE,
	FUNCTION_INDEX, /* these five are in the order of enum wasm_kind */
	TABLE_INDEX,
	MEMORY_INDEX,
	GLOBAL_INDEX,
	TAG_INDEX,
	TYPE_INDEX,
	ELEMENT_INDEX,
	DATA_INDEX,
	LOCAL_INDEX,
	LABEL_INDEX,
	FIELD_INDEX,
	LENGTH,
	ORDERING,
	INTEGER,
	FOUR_BYTES,
	EIGHT_BYTES,
	SIXTEEN_BYTES,
	LANE_INDEX,
	MEMORY_ARGUMENT,
	HEAP_TYPE,
	RESULT_TYPE,
	BLOCK_TYPE,
	LABELS,
	CATCHES,
	CAST,
};

/* What an instruction may do, beyond enum effect. */
enum {
	TRAPS = 1 << 5,
	THROWS = 1 << 6,
	CALLS = 1 << 7,
	JUMPS = 1 << 8, /* always, so that the code after it is dead */
	OPENS_BLOCK = 1 << 9,
	CLOSES_BLOCK = 1 << 10,
	/* The spec leaves these open: the bits of a NaN, a relaxed result, and whether there is room.
	 */
	OPEN_NAN = 1 << 11,
	OPEN_RESULT = 1 << 12,
	GROWS = 1 << 13,

	WRITES = READS_STATE | WRITES_STATE,
	LOADS = TRAPS | READS_STATE | USES_MEMORY,
	STORES = LOADS | WRITES_STATE,
	CALLS_UNKNOWN = TRAPS | CALLS | READS_STATE | CALLS_INDIRECTLY,
};

/* Up to two kinds, and then NO_IMMEDIATE. NULL for an opcode that is not known. */
const uint8_t *immediates_of(uint32_t opcode);
/* These take only a known one. */
bool has_immediate(uint32_t opcode, enum immediate kind);
uint16_t effects_of(uint32_t opcode);
