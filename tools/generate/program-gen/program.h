/* Writes the calls for a module that has no script. See docs/programs.md. */
#pragma once

#include "generate/lib/draw.h"
#include "lib/base/map.h"
#include "lib/record/calls.h"
#include "lib/record/result.h"
#include "lib/script/literal.h"
#include "lib/wasm/instrument/instrument.h"

/* Pointers lead to these, which lie at the end of the memory as it starts. */
enum { BUFFERS = 4, BUFFER_SIZE = 256, LONGEST_CONTENT = 96 };

struct subject {
	const char *name; /* of the user's file */
	struct bytes binary;
	const struct wasm_module *wasm;
	struct bytes memory; /* the name of its first memory's export, which is ours if it had none */
	uint64_t memory_size;
	enum value_type address_type;
	bool hides_memory;
	LIST(struct typed_value) constants; /* in its code, and then those that calls return */
	LIST(struct typed_value) handles;   /* those of the latter that may point to something */
};
extern struct subject subject;

/* Work is counted in fuel, of which an instruction takes one. These are as WABT's times are. */
enum {
	FUEL_TO_START = 10000000,
	FUEL_OF_LOADED_BYTE = 12,
	FUEL_OF_LOADED_PAGE = 12000,
	FUEL_OF_COPIED_PAGE = 1300,
	FUEL_OF_COMPARED_PAGE = 48000,
	FUEL_OF_CHANGED_WORD = 1600, /* to a look */
	FUEL_OF_ANY_CALL = 12000,
};
/* What one call is given: as a try, as a try with a second chance, and if it may well be long. */
enum { TRY_FUEL = 300000, SECOND_FUEL = 10000000, LONG_FUEL = 60000000 };

struct argument {
	struct typed_value value;
	bool is_pointer; /* to its buffer, which gets this first */
	uint8_t size, content[LONGEST_CONTENT];
};

/* In the place of a number of new blocks: its changes are kept however it ends. */
enum { KEEP = -1 };
/* One that is open ran out of stack, or got a result that the spec leaves open. */
enum ending { UNTRIED, RETURNED, TRAPPED, ENDLESS, OPEN, ENDINGS };

struct call {
	const struct wasm_export *export; /* with no name for the start function */
	struct argument *arguments;
	uint32_t fuel;
	int32_t least_new; /* blocks that it must reach, and return, for its changes to be kept */
	/* What the oracle has made of it. */
	enum ending ending;
	struct typed_value result; /* its first, or else an i32 of 0 */
	uint32_t new_blocks;
	bool was_new; /* it reached a new block when it was first kept */
	uint64_t work;
};
typedef LIST(struct call) call_list;

static inline const struct wasm_signature *signature_of(const struct wasm_export *export)
{
	return wasm_signature_of(subject.wasm, export->index);
}

/* subject.c */
/* NULL for what is not exported. */
const struct wasm_export *export_of(enum wasm_kind kind, uint32_t index);
void read_subject(const char *name, const char *folder, const char *module);
/* Registers a module for each name from which it imports a global, a memory or a table. Returns how
 * many. */
uint32_t put_providers(struct text *out);
void put_module(struct text *out, struct bytes binary);
/* With exports for what it hides: its memory and its mutable globals. */
struct text with_state_exported(struct text *change);
/* The actions that look at a module's memory, calls to the host and exported globals. Returns how
 * many. */
uint32_t put_looks(struct text *out, struct bytes binary, const char *separator);
void put_fills(struct text *out, const struct call *call);
void put_arguments(struct text *out, const struct call *call);

/* arguments.c */
bool can_draw_call(const struct wasm_export *export);
struct call draw_call(const struct wasm_export *export);
struct call vary(const struct call *call);
/* Of one that is kept, whose result later calls may be given. */
void learn_from(const struct call *call);

/*
 * harness.c. The copy is empty if the module's code cannot be typed. It has these exports too:
 *
 *   N (ARGUMENT... fuel)  calls the function with that index
 *   begin (pool)          saves the state, and gives the tries that follow so much fuel in all
 *   settle (least-new)    follows each call, and gives its events, its new blocks and its work
 *   changes               gives about how many words of memory have changed. It spoils the saved
 * state totals                gives the functions and blocks that are reached, and the pages of
 * memory
 */
#define HARNESS "wastgate.try."
enum { EVENT_RETURNED = EVENT_OPEN_RESULT << 1, EVENT_UNTRIED = EVENT_OPEN_RESULT << 2 };
struct text make_harness(uint32_t *blocks);

/* trial.c */
/* The command prints the oracle's results for the script at that path. */
void use_oracle(const char *script_path, char **command);
struct text ask_oracle(const struct text *script);
/* For code that cannot be typed. The oracle says why, if it can. */
_Noreturn void refuse_subject(void);
/* Returns how many blocks the module has. */
uint32_t start_trials(void);
struct trial {
	uint64_t functions, blocks; /* that were reached */
	uint64_t pages;             /* of all its memories, at the end */
	uint64_t changed_words;     /* summed over the calls, if there were no tries */
	uint64_t work_to_start;
};
/* Runs both lists in order on a new instance, and notes in each call what happened. */
struct trial run_calls(call_list kept, call_list tries, uint64_t pool);

/* progress.c */
void show_progress(uint64_t percent_spent, uint64_t reached, uint64_t blocks);

/* search.c. Fills in the record's counts, and writes a record for each export that has no call. */
struct choice {
	call_list calls;
	struct trial trial; /* of just those */
};
struct choice choose_calls(struct calls_record *record, FILE *records);
