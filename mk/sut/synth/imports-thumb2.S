#include "imports.h"
.syntax unified

.macro stub index
	mov r12, \index
	b.w call_import
.endm
all_stubs

/* Calls C with r12 and lr, and takes the bases and the next address from its answer. */
.macro ask question
	push {r0-r3}
#ifdef __ARM_PCS_VFP
	vpush {d0-d7}
#endif
	mov r0, r12
	mov r1, lr
	bl \question
	ldm r0, {r9-r12}
#ifdef __ARM_PCS_VFP
	vpop {d0-d7}
#endif
	pop {r0-r3}
.endm

function call_import
	ask import_enter
	blx r12
	ask import_leave
	bx r12
