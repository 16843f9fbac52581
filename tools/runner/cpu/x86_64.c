/* The System V convention. Registers have the numbers that instructions give them. */
#include "runner/cpu.h"

const struct cpu cpu = {
    .names = {"rax", "rcx", "rdx", "rbx", 0, "rbp", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12",
              "r13", "r14", "r15"},
    .arguments = {7, 6, 2, 1, 8, 9},
    .argument_count = 6,
    .results = {0, 2},
    .float_count = 8,
    .float_stride = 16,
    .preserved = 0xf028,
    .float_control = 0x1f80,
    .float_modes = 0xffc0,
};
