/* elf-flatten: reads a linked ELF file; writes its bytes as one flat image, and prints a map of it.
 */
#include "lib/base/elf.h"
#include "lib/base/record.h"

static const char usage[] =
    "usage: elf-flatten ELF IMAGE\n"
    "Writes what a loader would place in memory to IMAGE, and prints its map:\n"
    "  image   address\n"
    "  segment offset size flags\n"
    "  code    offset size          a run of instructions, without the data that is marked in it\n"
    "  symbol  offset size name\n"
    "Exits with 1 if the file is damaged or not linked.\n";

enum { MAX_IMAGE = 512 << 20 };

static _Noreturn void refuse(const char *path, const char *why)
{
	fprintf(stderr, "%s: %s\n", path, why);
	exit(EXIT_DIFFERENT);
}

/* Code that was copied without linking runs, but calls and tables in it go astray. */
static const char *why_not_linked(const struct elf *elf)
{
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf->file, section));) {
		GElf_Shdr header;
		gelf_getshdr(section, &header);
		if ((header.sh_type == SHT_REL || header.sh_type == SHT_RELA) && header.sh_size)
			return "it has relocations left, so it must be linked first";
	}
	return elf->header.e_type == ET_EXEC ? NULL
	                                     : "it is not an executable, so it must be linked first";
}

static uint64_t flatten(const struct elf *elf, const char *path, struct text *image)
{
	size_t file_size;
	const char *file = elf_rawfile(elf->file, &file_size);
	uint64_t base = UINT64_MAX;
	GElf_Phdr segment;
	for (int i = 0; gelf_getphdr(elf->file, i, &segment); i++) {
		if (segment.p_type != PT_LOAD || !segment.p_memsz)
			continue;
		if (base == UINT64_MAX)
			printf("image\t0x%" PRIx64 "\n", base = segment.p_vaddr);
		uint64_t offset = segment.p_vaddr - base;
		if (!file || segment.p_filesz > file_size ||
		    (segment.p_filesz && segment.p_offset > file_size - segment.p_filesz))
			refuse(path, "it is truncated");
		if (segment.p_vaddr < base || offset < image->size ||
		    (segment.p_filesz && offset > MAX_IMAGE))
			refuse(path, "its segments overlap or lie too far apart");
		printf("segment\t0x%" PRIx64 "\t0x%" PRIx64 "\tr%c%c\n", offset, segment.p_memsz,
		       segment.p_flags & PF_W ? 'w' : '-', segment.p_flags & PF_X ? 'x' : '-');
		if (!segment.p_filesz)
			continue;
		char *gap = allocate(offset - image->size + 1, 1);
		text_add(image, gap, offset - image->size);
		free(gap);
		text_add(image, file + segment.p_offset, segment.p_filesz);
	}
	if (base == UINT64_MAX)
		refuse(path, "it has nothing to load");
	return base;
}

static void print_symbols(const struct elf *elf, uint64_t base)
{
	for (size_t i = 0; i < elf->symbol_count; i++) {
		GElf_Sym symbol;
		char *name = escape(bytes_of(elf_symbol(elf, i, &symbol)));
		if (*name && symbol.st_shndx != SHN_UNDEF && symbol.st_value >= base)
			printf("symbol\t0x%" PRIx64 "\t0x%" PRIx64 "\t%s\n", symbol.st_value - base,
			       symbol.st_size, name);
		free(name);
	}
}

struct mark {
	uint64_t address;
	bool starts_data;
};

static int by_address(const void *left, const void *right)
{
	const struct mark *a = left, *b = right;
	return a->address != b->address ? (a->address > b->address) - (a->address < b->address)
	                                : b->starts_data - a->starts_data;
}

/* Arm's and RISC-V's assemblers put $d where data starts, and $x or the like where it ends. */
static void print_code_of(const struct elf *elf, size_t section, const GElf_Shdr *header,
                          uint64_t base)
{
	LIST(struct mark) marks = {0};
	GElf_Sym symbol;
	for (int i = 0; gelf_getsym(elf->symbols, i, &symbol); i++) {
		const char *name = elf_strptr(elf->file, elf->names_section, symbol.st_name);
		if (name && symbol.st_shndx == section &&
		    (*name == '$' || GELF_ST_TYPE(symbol.st_info) == STT_FUNC))
			APPEND(marks, (struct mark){symbol.st_value, after(name, "$d")});
	}
	APPEND(marks, (struct mark){header->sh_addr + header->sh_size, true});
	SORT(marks, by_address);
	struct mark run = {header->sh_addr, false};
	FOR_EACH (mark, marks) {
		if (mark->starts_data && !run.starts_data && mark->address > run.address)
			printf("code\t0x%" PRIx64 "\t0x%" PRIx64 "\n", run.address - base,
			       mark->address - run.address);
		if (mark->starts_data != run.starts_data)
			run = *mark;
	}
	free(marks.at);
}

static void print_code(const struct elf *elf, uint64_t base)
{
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf->file, section));) {
		GElf_Shdr header;
		gelf_getshdr(section, &header);
		if (header.sh_flags & SHF_EXECINSTR && header.sh_addr >= base)
			print_code_of(elf, elf_ndxscn(section), &header, base);
	}
}

int main(int argc, char **argv)
{
	char **operands = parse_flags(argc, argv, usage, NULL);
	if (!operands[0] || !operands[1])
		die("needs an ELF file and a name for the image; try --help");
	struct elf elf;
	const char *fault = elf_open(&elf, operands[0], ELF_C_READ);
	if (fault || (fault = why_not_linked(&elf)))
		refuse(operands[0], fault);

	struct text image = {0};
	uint64_t base = flatten(&elf, operands[0], &image);
	print_code(&elf, base);
	print_symbols(&elf, base);
	write_file(operands[1], text_bytes(&image));
	close_file(stdout, "records");
	return 0;
}
