/*
 * Just enough of Linux to run one static program at EL0 on qemu-system-aarch64's `virt` board.
 * Files and the exit status pass through semihosting.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The program's addresses. Each lies at the same offset in RAM, above this kernel. */
enum { USER_START = 2 << 20, USER_END = 256 << 20, HEAP_END = USER_END - (8 << 20) };

/* The program's registers, as entry.S saves them. */
struct frame {
	uint64_t x[31], pc;
};

/* From entry.S. */
uint64_t semihost(uint64_t operation, const uint64_t *block);
void turn_on_paging(const uint64_t *table);
/* The ID register op0=3, op1=0, CRn=0 with this CRm and op2, as CRm * 8 + op2. */
uint64_t read_id_register(uint32_t number);
_Noreturn void enter_program(uint64_t pc, const uint64_t *stack);

/* From host.c. */
uint64_t host_open(const char *name);
bool host_read(uint64_t file, uint64_t offset, void *data, uint64_t size);
bool host_write(bool is_error, const void *data, uint64_t size);
void host_command_line(char *line, uint64_t size);
_Noreturn void host_exit(uint64_t status);
_Noreturn void panic(const char *why);

/* From boot.c and trap.c. */
extern uint64_t heap_top;
_Noreturn void boot(void);
void handle_trap(struct frame *frame, uint64_t syndrome);
