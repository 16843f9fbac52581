#pragma once

typedef unsigned long long jmp_buf[22];
typedef jmp_buf sigjmp_buf;

int setjmp(jmp_buf place) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf place, int value);
#define sigsetjmp(place, saves_signals) setjmp(place)
#define siglongjmp longjmp
