/* AAPCS, in its hard-float variant where there is an FPU. */
#include "runner/cpu.h"

const struct cpu cpu = {
    .names = {"r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12", 0,
              "lr"},
    .arguments = {0, 1, 2, 3},
    .argument_count = 4,
    .results = {0, 1, 2, 3},
    .aligns_pairs = true,
    .preserved = 0x0ff0,
#ifdef __ARM_PCS_VFP
    .float_count = 16,
    .float_stride = 4,
    .preserved_double_stride = 8,
    .float_modes = 0x07c00000,
#endif
};
