#pragma once

#include <stddef.h>

_Noreturn void _exit(int status);
ptrdiff_t write(int descriptor, const void *data, size_t size);
