/* For the assembly files. */
#pragma once

#include "runner/cpu.h"

/* clang-format off */
.macro function name
	.globl \name
	.type \name, %function
	.p2align 2
\name:
.endm
        /* clang-format on */
