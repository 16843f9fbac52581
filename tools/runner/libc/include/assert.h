#pragma once

#include <stdlib.h>

#define assert(condition) ((condition) ? (void)0 : abort())
#define static_assert _Static_assert
