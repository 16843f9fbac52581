	.globl entry
entry:	bl provided
	bl missing
