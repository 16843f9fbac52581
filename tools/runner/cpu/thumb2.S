#include "runner/cpu/assembly.h"
.syntax unified

/* The link register is the one that no callee needs, so it points at the others. */
function cpu_enter
	ldr lr, =cpu_registers
	ldr r0, [lr, STACK_POINTER]
	mov sp, r0
#ifdef __ARM_PCS_VFP
	vldm lr, {d0-d15}
	ldr r0, [lr, FLOAT_CONTROL]
	vmsr fpscr, r0
#endif
	add lr, GENERAL
	ldm lr, {r0-r12}
	ldr lr, [lr, ENTRY - GENERAL]
	blx lr
function cpu_return
	ldr lr, =cpu_registers + GENERAL
	stm lr, {r0-r12}
	sub lr, GENERAL
	mov r0, sp
	str r0, [lr, STACK_POINTER]
#ifdef __ARM_PCS_VFP
	vstm lr, {d0-d15}
	vmrs r0, fpscr
	str r0, [lr, FLOAT_CONTROL]
#endif
	ldr r0, =cpu_caller
	movs r1, 1
	b longjmp

function setjmp
	mov r2, sp
	stm r0!, {r2, r4-r11, lr}
#ifdef __ARM_PCS_VFP
	vstm r0, {d8-d15}
#endif
	movs r0, 0
	bx lr

function longjmp
	ldm r0!, {r2, r4-r11, lr}
#ifdef __ARM_PCS_VFP
	vldm r0, {d8-d15}
#endif
	mov sp, r2
	mov r0, r1
	bx lr
