#include "imports.h"

.macro stub index
	li t0, \index
	j call_import
.endm
all_stubs

.macro each_argument operation
	.irp n, 0,1,2,3,4,5,6,7
	\operation a\n, 4 * \n(sp)
	.endr
.endm

/* Calls C with t0 and ra, and takes the base and the next address from its answer. */
.macro ask question
	addi sp, sp, -32
	each_argument sw
	mv a0, t0
	mv a1, ra
	call \question
	lw s11, 0(a0)
	lw t0, 12(a0)
	each_argument lw
	addi sp, sp, 32
.endm

function call_import
	ask import_enter
	jalr t0
	ask import_leave
	jr t0
