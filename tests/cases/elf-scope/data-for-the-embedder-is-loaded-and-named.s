	.globl entry
entry:	ret
	.section .segments, ""
	.ascii "abc"
