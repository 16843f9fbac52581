/*
 * The host of a program that has none: stand-ins for its imports, and a look at what its calls have
 * done. The runner and the drivers in C share this. docs/drivers.md says the same in words, and
 * mk/stage/host.wat says it for WABT.
 */
#pragma once

#include "lib/base/bytes.h"

/* In the place of the export that provides an import. */
#define STAND_IN (UINT32_MAX - 1)

/* What a stand-in does, besides noting the call and making its recipe's stores. */
enum deed {
	DEED_COUNT,     /* gives a small number, which changes from call to call */
	DEED_NONE,      /* gives its recipe's result, as the rest do */
	DEED_ARGUMENTS, /* stores argument 1 at argument 0 */
	DEED_RANDOM,    /* fills as many bytes as argument 1 says, at argument 0 */
	DEED_WRITE,     /* notes the bytes of an array of buffers, as fd_write has it */
	DEED_EXIT,      /* traps as `unreachable` does */
};

enum { MOST_STORES = 6 };
struct recipe {
	uint32_t deed, result, store_count;
	struct store {
		uint32_t argument, offset, value; /* four bytes, at the address that the argument gives */
	} stores[MOST_STORES];
};

/* A tag that is even is an address, and has the eight bytes there. EFFECT_WAS follows it. */
enum { EFFECT_CALL = 1, EFFECT_ARGUMENT = 3, EFFECT_OUTPUT = 5, EFFECT_WAS = 7, EFFECT_SIZE = 9 };
enum { MOST_NOTES = 4096 };

struct memory_view {
	uint8_t *data;
	uint64_t size;
};

/* One for each instance. A zeroed one is new. */
struct host {
	struct note {
		uint64_t tag, value;
	} * notes;
	uint32_t note_count, calls;
	bool has_looked; /* until then, stand-ins leave the memory alone */
	struct memory_view seen;
};

/* The arguments are bits, with nothing above their width. The caller sees to DEED_EXIT. */
uint64_t host_call(struct host *host, uint32_t import, const struct recipe *recipe,
                   const uint64_t *arguments, size_t count, struct memory_view memory);
/* Shows the calls and the changes to memory since the last look, and last the memory's size. */
void host_look(struct host *host, struct memory_view memory, void (*show)(struct note));
/* What lies past the end is left out. */
void host_fill(struct memory_view memory, uint64_t address, struct bytes content);
