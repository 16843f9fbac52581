/* Turns a script's text modules into binaries, with as few processes as will do. */
#pragma once

#include "lib/base/tool.h"

/* One way to assemble. It has one of the two commands, or both. */
struct assembler {
	char **for_module;   /* takes X.wat -o FILE */
	char **for_script;   /* takes X.wast -o X.json, and writes X.0.wasm, X.1.wasm and so on */
	const char *flags;   /* for either, with spaces between */
	bool is_unchecked;   /* it encodes invalid text as best it can, which may give a valid binary */
	bool is_fallback;    /* its complaint replaces an earlier one only if it got further */
	bool lacks_features; /* so its complaint may be of sound text, and is dropped */
};

struct complaint {
	char *words;  /* as a field; NULL if there is no complaint */
	size_t place; /* in the module's text; SIZE_MAX if none is named */
};

struct module {
	char *stem; /* its file is STEM.wat */
	struct text text;
	const char *binary; /* its name once it is assembled, or NULL */
	struct complaint complaint;
};

struct workshop {
	const char *folder;
	double seconds; /* for each process */
};

/* Gives each module a binary or a complaint: the same that the assembler would give it alone. */
void assemble(const struct workshop *workshop, const struct assembler *assembler,
              struct module **modules, size_t count);

/* complaint.c: why the assembler did not take the module. */
struct complaint complaint_of(const struct tool_result *result, const struct module *module);
