/* WASI for a command with one argument, no environment, no files and a clock that stands still. */
#pragma once

#include "lib/wasm/instance-host.h"
#include "lib/wasm/wasm.h"

enum { WASI_SUCCESS = 0, WASI_BADF = 8, WASI_NOSYS = 52, WASI_SPIPE = 70 };

/* The number of the function with this name and these types, or WASM_NONE. */
uint32_t wasi_find(struct bytes name, struct wasm_types params);
/* Returns the error number. */
uint32_t wasi_call(struct host *host, uint32_t function, const uint64_t *arguments);
