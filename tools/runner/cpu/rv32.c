/* The ILP32 convention, which has soft float. */
#include "runner/cpu.h"

const struct cpu cpu = {
    .names = {0,    "ra", 0,    "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",
              "a1", "a2", "a3", "a4", "a5",  "a6",  "a7", "s2", "s3", "s4", "s5",
              "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"},
    .arguments = {10, 11, 12, 13, 14, 15, 16, 17},
    .argument_count = 8,
    .results = {10, 11, 12, 13, 14, 15, 16, 17},
    .preserved = 0x0ffc0318,
};
