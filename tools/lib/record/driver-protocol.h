#pragma once

#include "lib/wasm/value.h"

/* The types of values, as requests and --passes name them. */
static const char *const request_types[] = {
    [I32] = "i32",
    [I64] = "i64",
    [F32] = "f32",
    [F64] = "f64",
    [V128] = "v128",
    [FUNCREF] = "funcref",
    [EXTERNREF] = "externref",
    [EXNREF] = "exnref",
};
