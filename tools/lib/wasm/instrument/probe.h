/* What the kinds of probe share, with one another and with code that works beside them. */
#pragma once

#include "lib/base/map.h"
#include "lib/wasm/host/typing.h"
#include "lib/wasm/instrument/options.h"

struct instrumenter {
	struct wasm_module *module;
	struct probes probes;
	struct probe_map *map;
	struct map helpers, globals; /* indices, by name */
	uint32_t nan_sites;

	/* Of the function in hand. */
	uint32_t function, depth_local;
	const struct typed_instruction *first, *last;
	struct text code;
};

/* Each adds to the code. Any may be NULL. */
struct probe {
	void (*on_entry)(struct instrumenter *);
	void (*before)(struct instrumenter *, const struct typed_instruction *);
	/* True if it has written something in the instruction's place. */
	bool (*instead)(struct instrumenter *, const struct typed_instruction *);
	/* For an instruction that opens a block, this comes within that block. */
	void (*after)(struct instrumenter *, const struct typed_instruction *);
};

extern const struct probe growth_probe, nan_probe, depth_probe, budget_probe, torn_store_probe,
    block_probe, fuel_probe, hidden_page_probe, open_result_probe, value_probe;

/* Whether a new block follows it. It must not be the function's last instruction. */
bool begins_block(const struct typed_instruction *instruction);
/* A mutable i32, which is added at its first use. */
uint32_t global_named(struct instrumenter *instrumenter, const char *name, uint32_t initial_value);
/* The instruction tells apart the helpers of one name. The writer adds locals and gives the code.
 */
typedef void helper_writer(struct instrumenter *, uint32_t helper, const struct typed_instruction *,
                           struct text *code);
void call_helper(struct instrumenter *instrumenter, const char *name,
                 const struct typed_instruction *instruction, struct type_list params,
                 struct type_list results, helper_writer *write);

/* The opcode for the addresses of a memory, as in FOR_ADDRESS(is_64, ADD). */
#define FOR_ADDRESS(is_64, name) ((is_64) ? OP_I64_##name : OP_I32_##name)
/* Code that gives a memory's size, less its hidden pages. */
void put_visible_size(const struct wasm_module *module, const struct probe_map *map,
                      struct text *code, uint32_t memory);
/* Code that sets a bit of the global `events`. */
void put_event(const struct probe_map *map, struct text *code, uint64_t event);
