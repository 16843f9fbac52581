#include "runner/platform/linux.h"

__asm__(".globl _start\n_start: mov x0, sp\nb linux_start");

intptr_t system_call(enum system_call call, const intptr_t arguments[6])
{
	static const intptr_t numbers[] = {
	    [WRITE] = 64,         [SEEK] = 62,     [OPEN_AT] = 56, [DUPLICATE] = 24,
	    [MAP] = 222,          [PROTECT] = 226, [UNMAP] = 215,  [ON_SIGNAL] = 134,
	    [SIGNAL_STACK] = 132, [CLONE] = 220,   [WAIT] = 260,   [EXIT] = 94,
	};
	register intptr_t x8 __asm__("x8") = numbers[call];
	register intptr_t x0 __asm__("x0") = arguments[0], x1 __asm__("x1") = arguments[1];
	register intptr_t x2 __asm__("x2") = arguments[2], x3 __asm__("x3") = arguments[3];
	register intptr_t x4 __asm__("x4") = arguments[4], x5 __asm__("x5") = arguments[5];
	__asm__ volatile("svc 0"
	                 : "+r"(x0)
	                 : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
	                 : "memory");
	return x0;
}

void read_signal_context(const void *context, struct fault *fault)
{
	enum { FIRST_REGISTER = 23, SP = 31, PC = 32 };
	const uintptr_t *saved = (const uintptr_t *)context + FIRST_REGISTER;
	memcpy(fault->general, saved, SP * sizeof *saved);
	fault->sp = saved[SP];
	fault->pc = saved[PC];
}

/* QEMU forgives the lack of this, and silicon does not. */
void flush_instruction_cache(uintptr_t start, uintptr_t end)
{
	uint64_t cache_type;
	__asm__("mrs %0, ctr_el0" : "=r"(cache_type));
	uintptr_t data_line = 4u << (cache_type >> 16 & 15), code_line = 4u << (cache_type & 15);
	for (uintptr_t line = start & -data_line; line < end; line += data_line)
		__asm__ volatile("dc cvau, %0" : : "r"(line) : "memory");
	__asm__ volatile("dsb ish" : : : "memory");
	for (uintptr_t line = start & -code_line; line < end; line += code_line)
		__asm__ volatile("ic ivau, %0" : : "r"(line) : "memory");
	__asm__ volatile("dsb ish\nisb" : : : "memory");
}
