/* A new section or symbol may be a new duty for the embedder, and code would fail for want of it.
 */
#include "lib/base/elf.h"
#include "lib/base/record.h"
#include "review.h"

#include <fnmatch.h>

enum form { AARCH64 = 1, RV32 = 2, THUMB2 = 4, IMAGE = 8, EVERY_FORM = 15 };

struct part {
	const char *pattern;
	unsigned forms;
};

static const struct part sections[] = {
    {".text", EVERY_FORM},
    {".*tab", EVERY_FORM},
    {".rel*", EVERY_FORM},
    {".*.attributes", EVERY_FORM},
    {".debug_*", EVERY_FORM},
    {".note*", EVERY_FORM},
    {".comment", EVERY_FORM},
    {".data", AARCH64 | RV32},
    {".wasm_data", RV32},
    {".meld_import_table", THUMB2},
    {".synth.table_type_ids", THUMB2},
    {".synth.wasm_mem_[1-9]*", THUMB2},
    {".linear_memory", IMAGE},
    {0},
};

static const struct part symbols[] = {
    {"f[0-9]*", EVERY_FORM},
    {"func_[0-9]*", EVERY_FORM},
    {"__synth_func_table", AARCH64 | IMAGE},
    {"__synth_globals", AARCH64 | RV32},
    {"__synth_mem_*", THUMB2},
    {"__synth_text_base", THUMB2},
    {"__synth_wasm_data_[1-9]*", THUMB2},
    {"__linear_memory_base", IMAGE},
    {"*_Handler", IMAGE},
    {0},
};

static enum form form_of(const GElf_Ehdr *header)
{
	if (header->e_machine == EM_ARM)
		return header->e_type == ET_EXEC ? IMAGE : THUMB2;
	return header->e_machine == EM_RISCV ? RV32 : AARCH64;
}

static bool is_known(const struct part *parts, enum form form, const char *name)
{
	for (const struct part *part = parts; part->pattern; part++)
		if (part->forms & form && fnmatch(part->pattern, name, 0) == 0)
			return true;
	return !*name;
}

static const char *first_unknown_part(const struct elf *elf)
{
	enum form form = form_of(&elf->header);
	GElf_Shdr header;
	for (Elf_Scn *section = NULL;
	     (section = elf_nextscn(elf->file, section)) && gelf_getshdr(section, &header);) {
		const char *name = elf_strptr(elf->file, elf->header.e_shstrndx, header.sh_name);
		if (name && !is_known(sections, form, name))
			return name;
	}
	for (size_t i = 0; i < elf->symbol_count; i++) {
		GElf_Sym symbol;
		const char *name = elf_symbol(elf, i, &symbol);
		bool is_offered = symbol.st_shndx != SHN_UNDEF && GELF_ST_BIND(symbol.st_info) != STB_LOCAL;
		if (is_offered && !is_known(symbols, form, name))
			return name;
	}
	return NULL;
}

struct output inspect_output(const char *path)
{
	struct output output = {0};
	if (!file_exists(path))
		return output;
	struct elf elf;
	if (!elf_open(&elf, path, ELF_C_READ)) {
		const char *unknown = first_unknown_part(&elf);
		output.is_object = elf.header.e_type == ET_REL;
		output.unknown_part = unknown ? escape(bytes_of(unknown)) : NULL;
	}
	elf_close(&elf);
	return output;
}
