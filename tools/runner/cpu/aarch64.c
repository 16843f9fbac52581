/* AAPCS64. */
#include "runner/cpu.h"

const struct cpu cpu = {
    .names = {"x0",  "x1",  "x2",  "x3",  "x4",  "x5",  "x6",  "x7",  "x8",  "x9",  "x10",
              "x11", "x12", "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20", "x21",
              "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x29", "x30"},
    .arguments = {0, 1, 2, 3, 4, 5, 6, 7},
    .argument_count = 8,
    .results = {0, 1, 2, 3, 4, 5, 6, 7},
    .float_count = 8,
    .float_stride = 16,
    .preserved = 0x3ff80000,
    .preserved_double_stride = 16,
    .float_modes = UINTPTR_MAX,
};
