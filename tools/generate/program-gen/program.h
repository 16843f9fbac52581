/* Writes the calls for a module that has no script. See docs/programs.md. */
#pragma once

#include "generate/lib/draw.h"
#include "lib/base/map.h"
#include "lib/record/reach.h"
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
	bool hides_memory;
	LIST(struct typed_value) constants; /* in its code, and then those that calls return */
};
extern struct subject subject;

/* In blocks entered. */
enum { SEARCH_FUEL = 20000, LONG_FUEL = 3000000 };

struct argument {
	struct typed_value value;
	bool is_pointer; /* to its buffer, which gets this first */
	uint8_t size, content[LONGEST_CONTENT];
};

struct call {
	const struct wasm_export *export; /* with no name for the start function */
	struct argument *arguments;
	uint32_t fuel;
	enum { KEEP_IF_NEW, KEEP_IF_CLEAN, KEEP } keeping; /* its changes to the state */
	/* What the oracle has made of it. */
	bool has_returned, is_endless, is_open;
	uint32_t new_blocks;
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
/* The actions that look at a module's memory, calls to the host and exported globals. */
void put_looks(struct text *out, struct bytes binary, const char *separator);
/* The target is the instance, if it is to be named, and the export of its memory. */
void put_fills(struct text *out, const struct call *call, const char *target);
void put_arguments(struct text *out, const struct call *call);

/* arguments.c */
struct call draw_call(const struct wasm_export *export);
struct call vary(const struct call *call);

/*
 * instrument.c. The copy exports its memory, its table of probes, and each function and mutable
 * global by index. It is empty if the module's code cannot be typed.
 */
struct text instrument_subject(struct probe_map *map);

/* probe.c */
/* The command prints the oracle's results for the script at that path. */
void use_oracle(const char *script_path, char **command);
struct text ask_oracle(const struct text *script);
/* For code that cannot be typed. The oracle says why, if it can. */
_Noreturn void refuse_subject(void);
void start_probing(call_list possible);
/* Runs the calls in order on a new instance, and notes in each what happened. */
struct measure {
	uint32_t functions, blocks, all_blocks;
};
struct measure run_calls(call_list calls);

/* search.c. Fills in the counts of the reach. */
call_list choose_calls(struct reach *reach);
