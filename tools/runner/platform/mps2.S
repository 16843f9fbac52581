#include "runner/cpu/assembly.h"
.syntax unified

.macro vector_table
	.word handler_stack_top, _start
	.rept 14
	.word on_exception
	.endr
.endm

.section .boot, "a"
	vector_table

.section .rodata
.globl vectors
.p2align 8
vectors:
	vector_table

.section .job, "a"
	.word 0

/* Handlers keep the main stack to themselves, so that one can run when the other stack is ruined. */
.text
function _start
	ldr r0, =runner_stack_top
	msr psp, r0
	movs r0, 2
	msr control, r0
	isb
	b board_start

function on_exception
	push {r4-r11}
	mrs r0, psp
	mov r1, sp
	bl board_fault
	add sp, 32
	msr psp, r0
	ldr lr, =0xfffffffd /* back to thread mode, on the process stack */
	bx lr
