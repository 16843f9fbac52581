/* Loads the program that the semihosting command line names, and starts it as Linux would. */
#include "isa/kernel/kernel.h"

struct elf_header {
	uint32_t magic, identity[3];
	uint16_t type, machine;
	uint32_t version;
	uint64_t entry, segments_offset, sections_offset;
	uint32_t flags;
	uint16_t size, segment_size, segment_count;
};

struct segment {
	uint32_t type, flags;
	uint64_t offset, address, physical_address, file_size, memory_size, alignment;
};

enum { ELF_MAGIC = 0x464c457f, ET_EXEC = 2, EM_AARCH64 = 183, PT_LOAD = 1, PT_INTERP = 3 };
enum { AT_PHDR = 3, AT_PHENT, AT_PHNUM, AT_PAGESZ, AT_HWCAP = 16, AT_RANDOM = 25 };
enum { PAGE = 4096, HWCAP_FP_AND_ASIMD = 3, MAX_SEGMENTS = 32 };

/* What the program is handed, at the top of its memory. Its stack grows down from here. */
struct startup {
	uint64_t words[64];
	struct segment segments[MAX_SEGMENTS];
	char command_line[256];
};

uint64_t heap_top;

static void map_memory(void)
{
	enum { RAM = 1 << 30, BLOCK_SIZE = 2 << 20 };
	enum { TABLE = 3, BLOCK = 1 | 3 << 8 | 1 << 10, FOR_EL0 = 1 << 6 };
	static _Alignas(PAGE) uint64_t gigabytes[512], user_blocks[512];
	for (uint64_t address = USER_START; address < USER_END; address += BLOCK_SIZE)
		user_blocks[address / BLOCK_SIZE] = (RAM + address) | BLOCK | FOR_EL0;
	gigabytes[0] = (uintptr_t)user_blocks | TABLE;
	gigabytes[1] = RAM | BLOCK;
	turn_on_paging(gigabytes);
}

/* RAM starts out zeroed, so only what the file holds needs loading. */
static void load_segment(uint64_t file, const struct segment *segment)
{
	if (segment->type == PT_INTERP)
		panic("the program is not static\n");
	if (segment->type != PT_LOAD)
		return;
	if (segment->address < USER_START || segment->address > HEAP_END ||
	    segment->memory_size > HEAP_END - segment->address ||
	    segment->file_size > segment->memory_size)
		panic("the program does not fit in memory\n");
	if (!host_read(file, segment->offset, (void *)segment->address, segment->file_size))
		panic("the program is truncated\n");
	uint64_t end = (segment->address + segment->memory_size + PAGE - 1) / PAGE * PAGE;
	heap_top = end > heap_top ? end : heap_top;
}

/* Writes argc, argv and an empty environment. Returns where the auxiliary vector goes. */
static uint64_t *split_arguments(struct startup *startup)
{
	enum { MAX_ARGUMENTS = 16 };
	uint64_t count = 0;
	for (char *at = startup->command_line; *at && count < MAX_ARGUMENTS;) {
		startup->words[++count] = (uintptr_t)at;
		while (*at && *at != ' ')
			at++;
		if (*at)
			*at++ = '\0';
	}
	startup->words[0] = count;
	return startup->words + count + 3;
}

static uint64_t *add_auxiliary(uint64_t *vector, uint64_t key, uint64_t value)
{
	vector[0] = key;
	vector[1] = value;
	return vector + 2;
}

void boot(void)
{
	map_memory();
	struct startup *startup = (struct startup *)(USER_END - PAGE);
	host_command_line(startup->command_line, sizeof startup->command_line);
	uint64_t *vector = split_arguments(startup);

	static struct elf_header header;
	uint64_t file = host_open(startup->command_line);
	if (!host_read(file, 0, &header, sizeof header) || header.magic != ELF_MAGIC ||
	    header.type != ET_EXEC || header.machine != EM_AARCH64 ||
	    header.segment_count > MAX_SEGMENTS ||
	    !host_read(file, header.segments_offset, startup->segments,
	               header.segment_count * sizeof(struct segment)))
		panic("the program is not an AArch64 executable with a fixed address\n");
	for (size_t i = 0; i < header.segment_count; i++)
		load_segment(file, &startup->segments[i]);

	vector = add_auxiliary(vector, AT_PHDR, (uintptr_t)startup->segments);
	vector = add_auxiliary(vector, AT_PHENT, sizeof(struct segment));
	vector = add_auxiliary(vector, AT_PHNUM, header.segment_count);
	vector = add_auxiliary(vector, AT_PAGESZ, PAGE);
	vector = add_auxiliary(vector, AT_HWCAP, HWCAP_FP_AND_ASIMD);
	add_auxiliary(vector, AT_RANDOM, (uintptr_t)startup->command_line);
	enter_program(header.entry, startup->words);
}
