#include "imports.h"

.macro stub index
	mov x16, \index
	b call_import
.endm
all_stubs

.macro each_argument operation
	.irp n, 0,1,2,3,4,5,6,7
	\operation x\n, [sp, 8 * \n]
	\operation d\n, [sp, 64 + 8 * \n]
	.endr
.endm

/* Calls C with x16 and x30, and takes the base and the next address from its answer. */
.macro ask question
	sub sp, sp, 128
	each_argument str
	mov x0, x16
	mov x1, x30
	bl \question
	ldr x28, [x0]
	ldr x16, [x0, 24]
	each_argument ldr
	add sp, sp, 128
.endm

function call_import
	ask import_enter
	blr x16
	ask import_leave
	br x16
