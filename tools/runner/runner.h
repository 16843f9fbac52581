/* What the runner's core shares, and what it needs of a platform. */
#pragma once

#include "runner/embedder.h"

/* The core's variables lie together, and guard.c sees to it that no call changes them. */
#pragma clang section data = ".core.data" bss = ".core.bss"
/* For the few that change as a call ends, or that an embedder may write. They lie elsewhere. */
#define UNGUARDED __attribute__((section(".bss.apart")))

struct range {
	uintptr_t start, end;
};

/* The core. */
_Noreturn void run_job(const uint8_t *job);
/* Runs on a stack of its own. */
_Noreturn void on_fault(const struct fault *fault);
extern bool wants_registers, is_in_call;
extern struct instance *current_instance; /* whose step this is */

void guard_prepare(void);
/* Paints all of the area but the data, and adds it to the list. */
void guard_fence(const struct fenced **list, struct range area, struct range data);
/* For data that the linker has left room round. */
void guard_fence_in_place(const struct fenced **list, struct range data);
/* Those of the instance, and of each that it imports from. */
bool guard_fences_are_whole(const struct instance *instance);
/*
 * The guard is on while the code under test runs. A function of the core that it calls must pause
 * the guard to change a variable. Pausing and ending both end the step if they find a wild store.
 */
bool guard_pause(void);
void guard_resume(bool was_on);
void guard_end(void);

_Noreturn void out_of_room(void);
struct instance *allocate_instance(void);
/* What is allocated between these two is never written again. */
void records_begin(void);
void records_end(void);

void fill_memory(struct instance *instance, uint64_t address, struct bytes content);
void report_effects(struct instance *instance);
uint32_t checksum_memory(struct instance *instance, uint32_t sum, uint64_t address, uint64_t size);
/* Reports the call, and takes further steps until one ends it. The values are as for a stand-in. */
void wait_in_import(struct instance *importer, uint32_t import, struct value *values);
/* Runs the work within the call that is under way, which is put aside so that others can be made.
 */
void call_interrupt(void (*work)(void *), void *context);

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
extern uint8_t core_start[], core_end[], embedder_start[], embedder_end[];
extern uint8_t missing_symbols[], missing_symbols_end[];

/* A platform: see platform/linux.c and platform/board.c. */
void platform_write(const char *text, size_t size);
_Noreturn void platform_exit(void);
/* False in the parent, once the child has come to platform_exit. */
bool platform_fork(void);
void platform_load(uintptr_t address, struct bytes content, size_t size, uint32_t access);
/* Adds to the loaded instructions any check that silicon makes and an emulator leaves out. */
void platform_watch(const struct range *code, uint32_t count);
/* At least this much zeroed heap, or NULL. It updates the size. */
uint8_t *platform_heap(size_t *size);
/* The same, but far from that heap. Sealing makes all of it read-only, if the platform can. */
uint8_t *platform_record(size_t size);
void platform_seal_records(void);
/* Gives a new or growing memory its bytes, before its size is updated. */
bool platform_place(struct memory *memory, uint64_t size);
void platform_release(const struct memory *memory);
/* How far past its end a memory is guarded. */
extern const uint64_t platform_guard_size;
