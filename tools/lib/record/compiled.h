/* What a compiler made of a module, or of one function. See docs/records.md. */
#pragma once

#include "lib/base/record.h"
#include "lib/record/outcome.h"

struct compiled_record {
	const char *module;
	uint32_t function; /* WASM_NONE for the whole module */
	enum outcome outcome;
	const char *words;
};

/* The record borrows the reader's buffer. */
bool compiled_next(struct reader *in, struct compiled_record *record);
void compiled_print(FILE *out, struct compiled_record record);
