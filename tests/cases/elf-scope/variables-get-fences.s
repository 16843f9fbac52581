	.data
count:	.word 1
	.bss
buffer:	.space 8
	.section .rodata
table:	.word 2
