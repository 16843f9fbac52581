/*
 * The host of a program that has none. It notes what stand-ins are asked, and compares the memory
 * with a snapshot. driver-exec runs this for every driver, the runner has it on the target, and
 * WABT's interpreter is given it compiled to WebAssembly.
 */
#pragma once

#include "lib/base/bytes.h"

/* A tag that is even is an address, and has the eight bytes there. EFFECT_WAS follows it. */
enum { EFFECT_CALL = 1, EFFECT_ARGUMENT = 3, EFFECT_OUTPUT = 5, EFFECT_WAS = 7, EFFECT_SIZE = 9 };
enum { MOST_NOTES = 4096, LONGEST_READ = 1 << 20 };

struct note {
	uint64_t tag, value;
};

/* How a host reaches its instance's first memory. It reads and writes only within the size. */
struct memory_access {
	uint64_t (*size)(void *owner);
	/* At most LONGEST_READ bytes, which last until the next read. They are as aligned as the
	 * address. */
	const uint8_t *(*read)(void *owner, uint64_t address, size_t size);
	void (*write)(void *owner, uint64_t address, struct bytes content);
};

/* One for each instance. In a new one, all but the first two fields are zero. */
struct host {
	const struct memory_access *memory;
	void *owner;

	struct note *notes;
	uint32_t note_count, plain_calls;
	uint32_t closed_files; /* a bit for each of WASI's descriptors */
	/* The memory as it last was, with a piece for each time that it had grown. */
	struct snapshot {
		struct snapshot *next;
		uint64_t size, words[];
	} * snapshot;
};

void host_note(struct host *host, uint64_t tag, uint64_t value);
typedef void show_note(void *owner, struct note note);
/* Shows the calls and the changes to memory since the last time, and last the memory's size. */
void host_show_effects(struct host *host, show_note *show);
/* What lies past the end is left out. */
void host_fill(struct host *host, uint64_t address, struct bytes content);
/* Adds the words of four bytes in this range to a checksum. What lies past the end is left out. */
uint32_t host_checksum(struct host *host, uint32_t sum, uint64_t address, uint64_t size);
