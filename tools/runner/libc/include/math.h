#pragma once

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isnan __builtin_isnan
#define isinf __builtin_isinf
#define isfinite __builtin_isfinite
#define signbit __builtin_signbit

double ceil(double x), floor(double x), trunc(double x), nearbyint(double x), sqrt(double x);
double rint(double x), round(double x), roundeven(double x), fabs(double x),
    copysign(double x, double sign);
float ceilf(float x), floorf(float x), truncf(float x), nearbyintf(float x), sqrtf(float x);
float rintf(float x), roundf(float x), roundevenf(float x), fabsf(float x),
    copysignf(float x, float sign);
