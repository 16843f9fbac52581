/* The kernel's privileged instructions. See kernel.h. */
	.macro public name
	.globl \name
\name:
	.endm

	.macro set_register register, value
	ldr x9, =\value
	msr \register, x9
	.endm

	.bss
	.balign 16
	.space 16384
stack_top:

	.text
public _start
	ldr x9, =stack_top
	mov sp, x9
	set_register vbar_el1, vectors
	set_register cpacr_el1, 3 << 20 /* floating point does not trap */
	set_register cntkctl_el1, 1 << 1 /* nor does the virtual counter */
	b boot

public semihost
	hlt 0xf000
	ret

public turn_on_paging
	.set MMU_AND_CACHES, 1 << 0 | 1 << 2 | 1 << 12
	.set CHECK_EL0_STACK, 1 << 4
	.set EL0_CACHE_INSTRUCTIONS, 1 << 14 | 1 << 15 | 1 << 26
	.set NO_PAN, 1 << 23
	.set ONLY_TTBR0, 1 << 23
	.set IGNORE_TOP_BYTE, 1 << 37
	msr ttbr0_el1, x0
	set_register mair_el1, 0xff /* normal memory, written back */
	set_register tcr_el1, (64 - 39) | ONLY_TTBR0 | IGNORE_TOP_BYTE
	isb
	set_register sctlr_el1, MMU_AND_CACHES | CHECK_EL0_STACK | EL0_CACHE_INSTRUCTIONS | NO_PAN
	isb
	ret

public read_id_register
	adr x9, 1f
	add x9, x9, w0, uxtw 3
	br x9
1:	.irp crm, 0, 1, 2, 3, 4, 5, 6, 7
	.irp op2, 0, 1, 2, 3, 4, 5, 6, 7
	mrs x0, s3_0_c0_c\crm\()_\op2
	ret
	.endr
	.endr

public enter_program
	msr elr_el1, x0
	msr sp_el0, x1
	msr spsr_el1, xzr
	mov x0, 0 /* no function for atexit */
	eret

	.macro move_frame single
	.irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30
	\single x\n, [sp, 8 * \n]
	.endr
	.endm

from_program:
	sub sp, sp, 256
	move_frame str
	mrs x0, elr_el1
	str x0, [sp, 248]
	mov x0, sp
	mrs x1, esr_el1
	bl handle_trap
	ldr x0, [sp, 248]
	msr elr_el1, x0
	move_frame ldr
	add sp, sp, 256
	eret

unexpected:
	adr x0, 1f
	b panic
1:	.asciz "the kernel faulted\n"

/* Of the 16 entries, the ninth is for synchronous exceptions from EL0. */
	.macro entries count, handler
	.rept \count
	.balign 128
	b \handler
	.endr
	.endm

	.balign 2048
vectors:
	entries 8, unexpected
	entries 1, from_program
	entries 7, unexpected
