#include "lib/base/elf.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *find_symbols(struct elf *elf, uint64_t file_size)
{
	if (elf->header.e_shoff + (uint64_t)elf->header.e_shnum * elf->header.e_shentsize > file_size)
		return "it is truncated";
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf->file, section));) {
		GElf_Shdr header;
		if (!gelf_getshdr(section, &header) || (header.sh_size && !elf_getdata(section, NULL)))
			return "it is truncated";
		if (header.sh_type == SHT_SYMTAB && header.sh_size) {
			elf->symbols = elf_getdata(section, NULL);
			elf->symbol_count = header.sh_size / gelf_fsize(elf->file, ELF_T_SYM, 1, EV_CURRENT);
			elf->names_section = header.sh_link;
		}
	}
	return NULL;
}

const char *elf_open(struct elf *elf, const char *path, Elf_Cmd access)
{
	elf_version(EV_CURRENT);
	*elf = (struct elf){.descriptor =
	                        open(path, (access == ELF_C_READ ? O_RDONLY : O_RDWR) | O_CLOEXEC)};
	struct stat status;
	if (elf->descriptor < 0 || fstat(elf->descriptor, &status))
		die_of_errno(path);
	elf->file = elf_begin(elf->descriptor, access, NULL);
	if (!elf->file || !gelf_getehdr(elf->file, &elf->header))
		return "it is not an ELF file";
	return find_symbols(elf, (uint64_t)status.st_size);
}

void elf_close(struct elf *elf)
{
	elf_end(elf->file);
	close(elf->descriptor);
}

const char *elf_symbol(const struct elf *elf, size_t index, GElf_Sym *symbol)
{
	if (!gelf_getsym(elf->symbols, (int)index, symbol))
		return "";
	const char *name = elf_strptr(elf->file, elf->names_section, symbol->st_name);
	uint32_t type = GELF_ST_TYPE(symbol->st_info);
	bool is_marker =
	    name && GELF_ST_BIND(symbol->st_info) == STB_LOCAL && (*name == '$' || after(name, ".L"));
	return !name || is_marker || type == STT_SECTION || type == STT_FILE ? "" : name;
}
