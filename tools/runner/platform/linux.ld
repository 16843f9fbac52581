/* The runner and the image lie close enough for direct calls, at the same place in every run. */
ENTRY(_start)
SECTIONS {
	. = 0x10000000;
	.text : { *(.text .text.*) *(.rodata .rodata.*) }
	. = ALIGN(64K);
	.data : { *(.data .data.*) }
	.bss : { *(.bss .bss.*) }
}
image_start = 0x11000000;
image_end = 0x30000000;
missing_symbols = 0x30000000;
missing_symbols_end = 0x31000000;
stack_guard = 0x50000000;
stack_bottom = 0x60000000;
stack_top = 0x60800000;
