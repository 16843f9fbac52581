/* What an adapter's embedder supplies to the runner, and what it may use. See docs/adapters.md. */
#pragma once

#include "lib/record/runner-protocol.h"
#include "lib/wasm/stand-in.h"
#include "lib/wasm/wasm.h"

struct symbol {
	struct bytes name;
	uintptr_t address, size;
};

struct instance {
	struct wasm_module module;
	uint32_t group; /* instances that may share state have the same one */
	struct link {
		struct instance *provider;
		const struct wasm_export *export; /* NULL for a stand-in, whose provider is spectest */
	} * imports;
	WASM_VECTOR(struct symbol) symbols;
	struct bytes own_image; /* if the compiler linked the module itself */
	bool has_ended;         /* no later step needs it */
	void *state;            /* the embedder's */

	/* The runner's: what was allocated in this instance's steps, and its object's data. */
	const struct fenced *fenced;
	uint32_t fenced_blocks;
	struct memory *first_memory;
	struct host host;
	uint32_t recorded_as; /* 0 unless it is of a recording */
};

/* It provides imports like any other instance, but is never instantiated. */
extern struct instance spectest;

struct fault {
	enum {
		FAULT_ACCESS,
		FAULT_INSTRUCTION,
		FAULT_BREAKPOINT,
		FAULT_OTHER,
		FAULT_STACK_ALIGNMENT
	} kind;
	uintptr_t pc, sp, address;
	uintptr_t general[32];
};

/* The embedder defines these four. */
void embed_instantiate(struct instance *instance);
/* The values are the arguments, and then the results. */
void embed_invoke(struct instance *instance, const struct wasm_export *export,
                  struct value *values);
struct value embed_get(struct instance *instance, const struct wasm_export *export);
/* If the fault is how this compiler traps: the spec's words for it, or "" for any trap. Else NULL.
 */
const char *embed_trap_of(const struct fault *fault);

struct memory_view {
	uint8_t *data;
	uint64_t size;
};

/* It may define these three. The first promises to pass each call of a stand-in to call_stand_in.
 */
bool embed_calls_stand_ins(void);
/*
 * Promises that embed_invoke and embed_get work within call_stand_in, as a recording may need. That
 * may then never return, but go back to where the innermost embed_invoke was called.
 */
bool embed_calls_back(void);
/* Needed only if the instance's first memory is not the first that memory_create gave for it. */
struct memory_view embed_memory(struct instance *instance);

/* The arguments are the bits of numbers. Each result of the import is the one returned. */
uint64_t call_stand_in(struct instance *importer, uint32_t import, uint64_t *arguments);
/* The same for any types. The values are the arguments, and then the results. */
void call_stand_in_with_values(struct instance *importer, uint32_t import, struct value *values);

/* How many calls of call_stand_in are under way. */
extern uint32_t waiting_imports;

/* Ends the step, from anywhere, with an outcome or another report. It knows %s, %u and %llx. */
_Noreturn void finish(uint32_t report, const char *pattern, ...)
    __attribute__((format(printf, 2, 3)));

/* A symbol of the instance's code, or NULL. Unless it is WASM_NONE, the index ends the name. */
const struct symbol *find_symbol(const struct instance *instance, const char *name, uint32_t index);
/* Follows imports to the instance that defines an entity, and changes the index to suit. A
 * stand-in is its importer's. */
struct instance *find_owner(struct instance *instance, enum wasm_kind kind, uint32_t *index);

/*
 * `allocate` fences each block, so a store just outside one fails the action. Give the code under
 * test blocks of just the size that it may write, and keep your own records in other blocks.
 */

/* A linear memory, with guard regions round it. Without room, these end the step. */
struct memory {
	uint8_t *data; /* it may move when it grows */
	uint64_t size;
	uint32_t group;
	struct memory *next;
};
struct memory *memory_create(uint64_t size);
void memory_grow(struct memory *memory, uint64_t size);
/* The memory of this step's group in whose guard region a fault lies, or NULL. */
const struct memory *memory_overrun(const struct fault *fault);
/* On a board, lets code reach this range in the place of its group's memories. */
void memory_expose(uintptr_t start, uintptr_t end);

/*
 * A call is begun, given its arguments and made. Whatever is not set, in registers or on the stack,
 * holds a pattern. Arguments and results are numbers, placed as the platform's C convention says.
 */
void call_begin(void);
void call_pass(enum value_type type, struct value value);
void call_set_register(uint32_t number, uintptr_t value);
/* Ends the step if the code faults, or changes a register that it must preserve. */
void call_checked(uintptr_t entry);
/* The same for code that keeps to no convention. It may end by jumping to cpu_return. */
void call_unchecked(uintptr_t entry);
void cpu_return(void);
/* Results are taken in order, from the registers that arguments would use. */
struct value call_result(enum value_type type);
uintptr_t call_register(uint32_t number);
/* Calls a C function of two pointers, with the checks of call_checked. */
void call_function(uintptr_t entry, const void *first, const void *second);
