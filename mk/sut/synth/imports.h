/* Repeats `stub INDEX` for the symbols import0, import1, ..., and lists them in import_stubs. */
#pragma once

#include "runner/cpu/assembly.h"

/* clang-format off */
.macro one_stub index
.text
function import\index
	stub \index
.section .rodata
	.word import\index
.endm

.macro all_stubs
.section .rodata
.p2align 2
.globl import_stubs, import_stub_count
import_stub_count:
	.word 256
import_stubs:
.altmacro
.set .Lindex, 0
.rept 256
	one_stub %.Lindex
	.set .Lindex, .Lindex + 1
.endr
.noaltmacro
.text
.endm
              /* clang-format on */
