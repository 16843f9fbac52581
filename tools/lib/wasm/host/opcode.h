/* The names of instructions. */
#pragma once

#include "lib/base/base.h"

/* Vector and heap instructions are named by number. The caller frees the name. */
char *opcode_name(uint32_t opcode);
