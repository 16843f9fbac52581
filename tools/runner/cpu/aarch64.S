#include "runner/cpu/assembly.h"

/* The link register is the one that no callee needs, so it points at the others. */
.macro each_register operation
	adrp x30, cpu_registers
	add x30, x30, :lo12:cpu_registers
	.irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
	\operation q\n, [x30, 16 * \n]
	.if \n < 30
	\operation x\n, [x30, GENERAL + 8 * \n]
	.endif
	.endr
.endm

function cpu_enter
	ldr x0, =cpu_registers
	ldr x1, [x0, STACK_POINTER]
	mov sp, x1
	ldr x1, [x0, FLOAT_CONTROL]
	msr fpcr, x1
	each_register ldr
	ldr x30, [x30, ENTRY]
	blr x30
function cpu_return
	each_register str
	mov x0, sp
	str x0, [x30, STACK_POINTER]
	mrs x0, fpcr
	str x0, [x30, FLOAT_CONTROL]
	ldr x0, =cpu_caller
	mov w1, 1
	b longjmp

.macro each_preserved operation
	.irp n, 19,20,21,22,23,24,25,26,27,28,29,30
	\operation x\n, [x0, 8 * (\n - 18)]
	.endr
	.irp n, 8,9,10,11,12,13,14,15
	\operation d\n, [x0, 8 * (\n + 5)]
	.endr
.endm

function setjmp
	each_preserved str
	mov x1, sp
	str x1, [x0]
	mov w0, 0
	ret

function longjmp
	each_preserved ldr
	ldr x2, [x0]
	mov sp, x2
	mov w0, w1
	ret
