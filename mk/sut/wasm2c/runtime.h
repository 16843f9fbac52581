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
void runtime_allocate_memory(wasm_rt_memory_t *memory, uint64_t pages, uint64_t max_pages,
                             uint32_t page_size);
