#include "runner/cpu/assembly.h"

.section .job, "a"
	.word 0

.section .boot, "ax"
function _start
	la sp, runner_stack_top
	la t0, on_trap
	csrw mtvec, t0
	call board_start
	csrw mepc, a0
	csrw mstatus, zero /* so that mret enters user mode */
	mret

.macro each_register operation
	.irp n, 1,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
	\operation x\n, 4 * \n(sp)
	.endr
.endm

/* It trusts no register, least of all the stack pointer. */
.text
function on_trap
	csrw mscratch, sp
	la sp, handler_stack_top - 128
	each_register sw
	csrr t0, mscratch
	sw t0, 8(sp)
	mv a0, sp
	call board_trap
	csrw mepc, a0
	each_register lw
	lw sp, 8(sp)
	mret

function board_call
	ecall
	ret
