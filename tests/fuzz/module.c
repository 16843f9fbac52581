/* A binary module. */
#include "fuzz.h"
#include "lib/wasm/wasm.h"

void fuzz(struct bytes input)
{
	struct wasm_module module;
	if (wasm_read(input, &module))
		wasm_effects(&module);
}
