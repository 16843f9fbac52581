/* The system calls and faults of a corpus runner, ours or one that is linked with glibc. */
#include "isa/kernel/kernel.h"

enum { SIGILL = 4, SIGTRAP = 5, SIGBUS = 7, SIGSEGV = 11, SIGNALS = 32 };
enum { EIO = 5, EBADF = 9, EINVAL = 22, ENOSYS = 38 };

static uint64_t handlers[SIGNALS];

static int64_t sys_write(const uint64_t *argument)
{
	if (argument[0] != 1 && argument[0] != 2)
		return -EBADF;
	bool written = host_write(argument[0] == 2, (const void *)argument[1], argument[2]);
	return written ? (int64_t)argument[2] : -EIO;
}

static int64_t sys_exit(const uint64_t *argument)
{
	host_exit(argument[0] & 0xff);
}

static int64_t sys_rt_sigaction(const uint64_t *argument)
{
	if (argument[0] >= SIGNALS || !argument[1])
		return -EINVAL;
	handlers[argument[0]] = *(const uint64_t *)argument[1];
	return 0;
}

/* Before 2.36, glibc will not start without knowing the kernel's release. */
static int64_t sys_uname(const uint64_t *argument)
{
	enum { RELEASE_OFFSET = 2 * 65 };
	static const char release[] = "6.1.0";
	for (size_t i = 0; i < sizeof release; i++)
		((char *)argument[0])[RELEASE_OFFSET + i] = release[i];
	return 0;
}

/* The heap never shrinks, so new memory is always zero. */
static int64_t sys_brk(const uint64_t *argument)
{
	if (argument[0] > heap_top && argument[0] <= HEAP_END)
		heap_top = argument[0];
	return (int64_t)heap_top;
}

static int64_t sys_mprotect(const uint64_t *argument)
{
	(void)argument;
	return 0;
}

static int64_t (*const system_calls[])(const uint64_t *argument) = {
    [64] = sys_write,  [93] = sys_exit, [94] = sys_exit,      [134] = sys_rt_sigaction,
    [160] = sys_uname, [214] = sys_brk, [226] = sys_mprotect,
};

static void call_system(struct frame *frame)
{
	uint64_t number = frame->x[8];
	bool is_known = number < sizeof system_calls / sizeof *system_calls && system_calls[number];
	frame->x[0] = (uint64_t)(is_known ? system_calls[number](frame->x) : -ENOSYS);
}

static bool emulate_id_read(struct frame *frame)
{
	uint32_t instruction = *(const uint32_t *)frame->pc, target = instruction & 31;
	if ((instruction & 0xfffff800) != 0xd5380000 || target == 31)
		return false;
	frame->x[target] = read_id_register(instruction >> 5 & 63);
	frame->pc += 4;
	return true;
}

/* There is no signal frame, so a handler must not return. */
static void raise_signal(struct frame *frame, uint64_t signal)
{
	if (handlers[signal] < USER_START)
		panic("the program faulted\n");
	frame->x[0] = signal;
	frame->x[30] = 0;
	frame->pc = handlers[signal];
}

void handle_trap(struct frame *frame, uint64_t syndrome)
{
	enum { SVC = 0x15, FETCH_ABORT = 0x20, PC_ALIGNMENT = 0x22, DATA_ABORT = 0x24 };
	enum { SP_ALIGNMENT = 0x26, BRK = 0x3c, ALIGNMENT_FAULT = 0x21 };
	switch (syndrome >> 26 & 0x3f) {
	case SVC:
		call_system(frame);
		break;
	case FETCH_ABORT:
	case DATA_ABORT:
		raise_signal(frame, (syndrome & 0x3f) == ALIGNMENT_FAULT ? SIGBUS : SIGSEGV);
		break;
	case PC_ALIGNMENT:
	case SP_ALIGNMENT:
		raise_signal(frame, SIGBUS);
		break;
	case BRK:
		raise_signal(frame, SIGTRAP);
		break;
	default:
		if (!emulate_id_read(frame))
			raise_signal(frame, SIGILL);
	}
}
