/* The runtime's header as this wasm2c has it. HAS_x is defined for each word x in it. */
#pragma once

#include "runner/embedder.h"

#include <wasm-rt.h>
#include <words.h>
#if __has_include(<wasm-rt-exceptions.h>)
#include <wasm-rt-exceptions.h>
#endif

/* Forgets the frames that a trap has unwound. */
void runtime_reset(void);
/* What a call that is under way needs back after another has been made within it. */
struct runtime_state {
	uint32_t depth;
	void *unwind_target;
};
struct runtime_state runtime_save(void);
void runtime_restore(struct runtime_state state);
void runtime_allocate_memory(wasm_rt_memory_t *memory, uint64_t pages, uint64_t max_pages,
                             uint32_t page_size);
