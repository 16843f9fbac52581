#include "grade/jit-exec/boot.h"

#include "lib/base/elf.h"

#include <fcntl.h>
#include <unistd.h>

void target_inspect(struct target *target)
{
	struct elf elf;
	const char *fault = elf_open(&elf, target->runner, ELF_C_READ);
	if (fault)
		die("%s: %s", target->runner, fault);
	for (size_t i = 0; i < elf.symbol_count; i++) {
		GElf_Sym symbol;
		const char *name = elf_symbol(&elf, i, &symbol);
		if (same(name, "job_start"))
			target->job_start = symbol.st_value;
		else if (same(name, "job_end"))
			target->job_end = symbol.st_value;
	}
	elf_close(&elf);
}

/* The runner has a segment for the job, which we point at the end of the file. */
static void write_firmware(const struct target *target, struct bytes job)
{
	struct text firmware = read_file(target->runner);
	while (firmware.size % 4096)
		text_add_byte(&firmware, 0);
	const Elf32_Ehdr *header = (const Elf32_Ehdr *)firmware.data;
	Elf32_Phdr *segments = (Elf32_Phdr *)(firmware.data + header->e_phoff);
	for (Elf32_Phdr *segment = segments; segment < segments + header->e_phnum; segment++)
		if (segment->p_type == PT_LOAD && segment->p_vaddr == target->job_start) {
			segment->p_offset = (uint32_t)firmware.size;
			segment->p_filesz = segment->p_memsz = (uint32_t)job.size;
			segment->p_align = 4;
		}
	text_add(&firmware, job.data, job.size);
	write_file(target->saved_as, text_bytes(&firmware));
	free(firmware.data);
}

struct child target_boot(const struct target *target, struct bytes job)
{
	int input = -1;
	if (target->job_start) {
		write_firmware(target, job);
	} else {
		write_file(target->saved_as, job);
		if ((input = open(target->saved_as, O_RDONLY | O_CLOEXEC)) < 0)
			die_of_errno(target->saved_as);
	}
	LIST(char *) command = {0};
	for (char **word = target->emulator; *word; word++)
		APPEND(command, *word);
	APPEND(command, target->job_start ? target->saved_as : target->runner);
	APPEND(command, NULL);
	struct child child = child_start(command.at, input);
	if (input >= 0)
		close(input);
	free(command.at);
	return child;
}
