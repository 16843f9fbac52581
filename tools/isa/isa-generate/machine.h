/* The names that a manifest may use, for each CPU. */
#pragma once

#include "isa/runner/runner.h"
#include "lib/base/base.h"

struct named_field {
	const char *name; /* NULL ends a table */
	struct field field;
};

struct machine {
	const char *name;
	const char *preamble; /* for the assembler */
	const struct named_field *registers;
	const struct feature *features; /* a NULL name ends them */
	const char *result;             /* the register that an `output_kind` means */
	const char *flags;              /* what the output `flags` stands for */
	void (*write_instruction)(struct text *out, const char *instruction);
};

extern const struct machine aarch64, x86_64;

#define IN_STATE(member, shift, bits)                                                              \
	{                                                                                              \
		8 * offsetof(struct state, member) + (shift), bits                                         \
	}
#define IN_ID_WORD(word, shift, bits)                                                              \
	{                                                                                              \
		64 * (word) + (shift), bits                                                                \
	}
