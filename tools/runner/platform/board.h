/* What board.c needs of each board. The rest of runner.h's platform is the board's too. */
#pragma once

#include "runner/runner.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))

/* The linker script places these. jit-exec builds the job into the firmware. */
extern uint8_t bss_start[], bss_end[], heap_start[], heap_end[], arena_start[], arena_end[];
extern const uint8_t job_start[], job_end[];

/* Makes code that was just written safe to run. */
void board_synchronize(void);
