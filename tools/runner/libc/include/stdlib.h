#pragma once

#include <alloca.h>
#include <stddef.h>

_Noreturn void abort(void);
_Noreturn void exit(int status);
_Noreturn void _Exit(int status);
