	.globl entry
entry:	bl helper
helper:	ret
