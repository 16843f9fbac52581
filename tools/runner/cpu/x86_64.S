#include "runner/cpu/assembly.h"

.macro load instruction, offset, register
	\instruction cpu_registers + \offset(%rip), %\register
.endm

.macro store instruction, offset, register
	\instruction %\register, cpu_registers + \offset(%rip)
.endm

.macro each_register move
	.set .Loffset, GENERAL
	.irp register, rax,rcx,rdx,rbx,rsp,rbp,rsi,rdi,r8,r9,r10,r11,r12,r13,r14,r15
	\move mov, .Loffset, \register
	.set .Loffset, .Loffset + 8
	.endr
	.irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
	\move movaps, 16*\n, xmm\n
	.endr
	.set .Loffset, STACK_POINTER
	\move mov, .Loffset, rsp
.endm

function cpu_enter
	ldmxcsr cpu_registers + FLOAT_CONTROL(%rip)
	each_register load
	call *cpu_registers + ENTRY(%rip)
function cpu_return
	each_register store
	stmxcsr cpu_registers + FLOAT_CONTROL(%rip)
	lea cpu_caller(%rip), %rdi
	mov $1, %esi
	jmp longjmp

function setjmp
	.set .Loffset, 16
	.irp register, rbx,rbp,r12,r13,r14,r15
	mov %\register, .Loffset(%rdi)
	.set .Loffset, .Loffset + 8
	.endr
	pop %rdx
	mov %rsp, (%rdi)
	mov %rdx, 8(%rdi)
	xor %eax, %eax
	jmp *%rdx

function longjmp
	.set .Loffset, 16
	.irp register, rbx,rbp,r12,r13,r14,r15
	mov .Loffset(%rdi), %\register
	.set .Loffset, .Loffset + 8
	.endr
	cld
	mov (%rdi), %rsp
	mov %esi, %eax
	jmp *8(%rdi)
