/* Opening ELF files with libelf, and finding their symbols. */
#pragma once

#include "lib/base/base.h"

#include <gelf.h>

struct elf {
	int descriptor;
	Elf *file;
	GElf_Ehdr header;
	Elf_Data *symbols; /* NULL if it has none */
	size_t symbol_count, names_section;
};

/* Returns what is wrong with the file, or NULL. Either way it must be closed. */
const char *elf_open(struct elf *elf, const char *path, Elf_Cmd access);
void elf_close(struct elf *elf);
/* Returns the symbol's name, which is empty unless it is one that a program could use. */
const char *elf_symbol(const struct elf *elf, size_t index, GElf_Sym *symbol);
