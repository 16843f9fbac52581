/* What answers the call of an import that nothing provides. */
#pragma once

#include "lib/wasm/instance-host.h"
#include "lib/wasm/wasm.h"

/* In the place of the export that provides an import. */
#define STAND_IN (UINT32_MAX - 1)

/* A stub is what a stand-in does besides noting its call. The last is followed by WASI's functions.
 */
enum { STUB_PLAIN, STUB_TRAP, STUB_NOT_IMPLEMENTED, STUB_WASI };
uint32_t stub_of(const struct wasm_module *module, uint32_t import);

/* The values are the arguments, and then the results. A null reference is all zeros. False if the
 * call is to trap, as `unreachable` does. */
bool stand_in_call(struct host *host, const struct wasm_module *module, uint32_t import,
                   struct value *values);
/* The same for arguments that are words already: bits with nothing above their width, two for a
 * vector, and 0 or 1 for a reference. The result stands for each that is no reference. */
bool stand_in_call_with_words(struct host *host, uint32_t import, uint32_t stub,
                              const uint64_t *arguments, size_t count, uint32_t *result);
