#include "runner/cpu/assembly.h"

/* The return address is the one register that no callee needs, so it points at the others. */
.macro each_register operation
	la ra, cpu_registers
	\operation sp, STACK_POINTER(ra)
	.irp n, 3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
	\operation x\n, GENERAL + 4 * \n(ra)
	.endr
.endm

function cpu_enter
	each_register lw
	lw ra, ENTRY(ra)
	jalr ra
function cpu_return
	each_register sw
	la a0, cpu_caller
	li a1, 1
	j longjmp

.macro each_preserved operation
	.irp n, 1,2,8,9,18,19,20,21,22,23,24,25,26,27
	\operation x\n, 4 * \n(a0)
	.endr
.endm

function setjmp
	each_preserved sw
	li a0, 0
	ret

function longjmp
	each_preserved lw
	mv a0, a1
	ret
