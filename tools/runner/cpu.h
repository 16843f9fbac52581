/* What a CPU supplies: see the pairs of files in cpu/. */
#pragma once

/* Offsets in struct registers. */
#define GENERAL 512
#define STACK_POINTER (GENERAL + 32 * __SIZEOF_POINTER__)
#define FLOAT_CONTROL (STACK_POINTER + __SIZEOF_POINTER__)
#define ENTRY (FLOAT_CONTROL + __SIZEOF_POINTER__)

#ifndef __ASSEMBLER__
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

struct registers {
	_Alignas(16) uint8_t floats[GENERAL];
	uintptr_t general[32];
	uintptr_t sp, float_control, entry;
};

/* Loads cpu_registers and calls the entry. cpu_return stores them again, and jumps to cpu_caller.
 */
_Noreturn void cpu_enter(void);
extern struct registers cpu_registers;
extern jmp_buf cpu_caller;

/* The platform's C calling convention. */
extern const struct cpu {
	const char *names[32];
	uint8_t arguments[8], argument_count, results[8];
	bool aligns_pairs;                    /* a 64-bit argument starts at an even register */
	uint8_t float_count, float_stride;    /* of argument registers; none for soft float */
	uint32_t preserved;                   /* general registers, a bit for each */
	uint8_t preserved_double_stride;      /* if d8 to d15 are preserved */
	uintptr_t float_control, float_modes; /* its usual value, and the bits that must stay so */
} cpu;
#endif
