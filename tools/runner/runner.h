/* What the runner's core shares, and what it needs of a platform. */
#pragma once

#include "runner/embedder.h"

/* The core. */
_Noreturn void run_job(const uint8_t *job);
/* Runs on a stack of its own. */
_Noreturn void on_fault(const struct fault *fault);
extern bool wants_registers, is_in_call;

void report_seed(uint32_t nonce, uint32_t step);
void report_begin(uint32_t report);
void report_add(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
void report_add_list(const char *pattern, __builtin_va_list arguments);
void report_end(void);

extern struct memory *memories; /* all that are alive */
void memory_enter_group(uint32_t group);
void memory_release_group(void);

/* The linker script places these. */
extern uint8_t stack_guard[], stack_bottom[], stack_top[];
extern uint8_t missing_symbols[], missing_symbols_end[];

/* A platform: see platform/linux.c and platform/board.c. */
void platform_write(const char *text, size_t size);
_Noreturn void platform_exit(void);
/* False in the parent, once the child has come to platform_exit. */
bool platform_fork(void);
void platform_load(uintptr_t address, struct bytes content, size_t size, uint32_t access);
/* At least this much zeroed heap, or NULL. It updates the size. */
uint8_t *platform_heap(size_t *size);
/* Gives a new or growing memory its bytes, before its size is updated. */
bool platform_place(struct memory *memory, uint64_t size);
void platform_release(const struct memory *memory);
/* How far past its end a memory is guarded. */
extern const uint64_t platform_guard_size;
