/* Calls untrusted code on a stack of its own, and checks what it leaves behind. */
#include "runner/cpu.h"
#include "runner/runner.h"

/* No valid address, no small number, and different in each register. */
#define PATTERN ((uintptr_t)UINT64_C(0xd5a5c3a5b5a5e300))

enum {
	WORD = sizeof(uintptr_t),
	ARGUMENT_SPACE = 8192,
	FILLED_STACK = 128 << 10,
	CLEAN_RUN = 1024,
	CORE_STACK = 4096, /* for the core and the embedder, between a call and one within it */
};

UNGUARDED struct registers cpu_registers;
jmp_buf cpu_caller;
bool is_in_call;

static struct registers before;
static struct placement {
	uint32_t general, floats_taken, stack;
} arguments, results;

static uint8_t *free_stack_top = stack_top;

static uint8_t *entry_sp(void)
{
	return free_stack_top - ARGUMENT_SPACE;
}

/* A frame that is read before it is written must not find zeros, or the last call's right answer.
 */
static void refill_stack(void)
{
	uintptr_t *word = (uintptr_t *)(entry_sp() + arguments.stack);
	const uintptr_t *last = (uintptr_t *)(entry_sp() - FILLED_STACK);
	for (uint32_t clean = 0; word > last && clean < CLEAN_RUN / WORD;) {
		clean = *--word == PATTERN ? clean + 1 : 0;
		*word = PATTERN;
	}
}

void call_begin(void)
{
	static struct registers patterned;
	guard_end(); /* an embedder may have left the last call by longjmp */
	if (entry_sp() < stack_bottom + FILLED_STACK)
		finish(OUTCOME_UNSUPPORTED, "calls within imports are nested too deeply for the stack");
	if (!patterned.general[0]) {
		for (uint32_t i = 0; i < COUNT(patterned.general); i++)
			patterned.general[i] = PATTERN + 4 * i;
		for (uint32_t i = 0; i < sizeof patterned.floats; i++)
			patterned.floats[i] = (uint8_t)(0x41 + i % 61);
		patterned.float_control = cpu.float_control;
	}
	refill_stack();
	before = patterned;
	before.sp = (uintptr_t)entry_sp();
	arguments = results = (struct placement){0};
}

static uint32_t size_of(enum value_type type)
{
	if (type > F64)
		finish(OUTCOME_UNSUPPORTED, "the adapter knows no convention for vectors or references");
	return type == I32 || type == F32 ? 4 : 8;
}

/* The offset of the first float registers that are free, or -1. A float may fill a gap. */
static int32_t take_float_registers(struct placement *placed, uint32_t size)
{
	uint32_t width = size > cpu.float_stride ? 2 : 1, mask = (1u << width) - 1;
	for (uint32_t i = 0; i < cpu.float_count; i += width)
		if (!(placed->floats_taken & mask << i)) {
			placed->floats_taken |= mask << i;
			return (int32_t)(i * cpu.float_stride);
		}
	placed->floats_taken = UINT32_MAX;
	return -1;
}

static void pass_on_stack(const void *bits, uint32_t size)
{
	uint32_t slot = size > WORD ? size : WORD;
	arguments.stack = (arguments.stack + slot - 1) / slot * slot + slot;
	if (arguments.stack > ARGUMENT_SPACE)
		finish(OUTCOME_UNSUPPORTED, "it has too many parameters");
	memcpy(entry_sp() + arguments.stack - slot, bits, size);
}

void call_pass(enum value_type type, struct value value)
{
	uint32_t size = size_of(type);
	if (type >= F32 && cpu.float_count) {
		int32_t offset = take_float_registers(&arguments, size);
		if (offset >= 0)
			memcpy(before.floats + offset, &value.low, size);
		else
			pass_on_stack(&value.low, size);
		return;
	}
	if (size > WORD && cpu.aligns_pairs)
		arguments.general += arguments.general % 2;
	/* The bits above a narrow argument keep the pattern, as the conventions allow. */
	const uint8_t *bits = (const uint8_t *)&value.low;
	for (uint32_t part; size && arguments.general < cpu.argument_count;
	     bits += part, size -= part) {
		part = size < WORD ? size : WORD;
		memcpy(&before.general[cpu.arguments[arguments.general++]], bits, part);
	}
	if (size)
		pass_on_stack(bits, size);
}

struct value call_result(enum value_type type)
{
	struct value value = {0};
	uint32_t size = size_of(type);
	if (type >= F32 && cpu.float_count) {
		int32_t offset = take_float_registers(&results, size);
		memcpy(&value.low, cpu_registers.floats + (offset < 0 ? 0 : offset), size);
		return value;
	}
	for (uint32_t taken = 0; taken < size; taken += WORD)
		value.low |= (uint64_t)call_register(cpu.results[results.general++ % cpu.argument_count])
		             << 8 * taken;
	value.low &= size == 4 ? UINT32_MAX : UINT64_MAX;
	return value;
}

void call_set_register(uint32_t number, uintptr_t value)
{
	before.general[number] = value;
}

uintptr_t call_register(uint32_t number)
{
	return cpu_registers.general[number];
}

void call_unchecked(uintptr_t entry)
{
	before.entry = entry;
	cpu_registers = before;
	is_in_call = true;
	if (!setjmp(cpu_caller)) {
		guard_resume(true);
		cpu_enter();
	}
	guard_end();
	is_in_call = false;
}

void call_checked(uintptr_t entry)
{
	call_unchecked(entry);
	if (cpu_registers.sp != before.sp)
		finish(OUTCOME_CONVENTION, "it did not restore the stack pointer");
	for (uint32_t i = 0; i < COUNT(before.general); i++)
		if (cpu.preserved >> i & 1 && cpu_registers.general[i] != before.general[i])
			finish(OUTCOME_CONVENTION, "it did not preserve %s", cpu.names[i]);
	for (uint32_t i = 8, stride = cpu.preserved_double_stride; stride && i < 16; i++)
		if (memcmp(cpu_registers.floats + i * stride, before.floats + i * stride, sizeof(double)))
			finish(OUTCOME_CONVENTION, "it did not preserve d%u", i);
	if ((cpu_registers.float_control ^ before.float_control) & cpu.float_modes)
		finish(OUTCOME_CONVENTION, "it changed the floating-point mode");
}

void call_function(uintptr_t entry, const void *first, const void *second)
{
	call_begin();
	call_set_register(cpu.arguments[0], (uintptr_t)first);
	call_set_register(cpu.arguments[1], (uintptr_t)second);
	call_checked(entry);
}

void call_interrupt(void (*work)(void *), void *context)
{
	enum { STACK_ALIGNMENT = 16 };
	guard_end();
	struct registers registers = before;
	uint8_t *top = free_stack_top;
	jmp_buf caller;
	memcpy(caller, cpu_caller, sizeof caller);
	free_stack_top = (uint8_t *)(((uintptr_t)caller - CORE_STACK) & -(uintptr_t)STACK_ALIGNMENT);
	is_in_call = false;

	work(context);

	before = registers;
	free_stack_top = top;
	memcpy(cpu_caller, caller, sizeof caller);
	results = (struct placement){0};
	is_in_call = true;
	guard_resume(true);
}
