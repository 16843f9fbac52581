/* Compares the runner's maths functions with the C library's, on seeded random numbers. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

double our_trunc(double), our_floor(double), our_ceil(double), our_round(double);
double our_nearbyint(double), our_sqrt(double);

static const struct {
	double (*ours)(double), (*theirs)(double);
} pairs[] = {{our_trunc, trunc}, {our_floor, floor},         {our_ceil, ceil},
             {our_round, round}, {our_nearbyint, nearbyint}, {our_sqrt, sqrt}};

int main(void)
{
	uint64_t bits = 1;
	for (uint32_t i = 0; i < 300000; i++) {
		bits = bits * 6364136223846793005 + 1442695040888963407;
		/* Any number, a subnormal one, or a multiple of a quarter. */
		uint64_t chosen = i % 3 ? bits : bits >> (12 + i % 50);
		double x;
		memcpy(&x, &chosen, sizeof x);
		x = i % 3 == 2 ? (double)((int64_t)bits >> i % 64) / 4 : x;
		for (size_t k = 0; k < sizeof pairs / sizeof *pairs; k++) {
			double ours = pairs[k].ours(x), theirs = pairs[k].theirs(x);
			if (isnan(theirs) ? !isnan(ours) : ours != theirs || !signbit(ours) != !signbit(theirs))
				return printf("function %zu of %a is %a, not %a\n", k, x, ours, theirs) != 0;
		}
	}
	return 0;
}
