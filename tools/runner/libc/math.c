/* For processors that lack an instruction. Each result is exact or correctly rounded. */
#include <math.h>
#include <stdint.h>

enum { FRACTION_BITS = 52, BIAS = 1023 };
#define HIDDEN_BIT (UINT64_C(1) << FRACTION_BITS)

union number {
	double value;
	uint64_t bits;
};

double trunc(double x)
{
	union number number = {x};
	int32_t exponent = (int32_t)(number.bits >> FRACTION_BITS & 0x7ff) - BIAS;
	if (exponent >= FRACTION_BITS)
		return isnan(x) ? x + x : x;
	number.bits &= exponent < 0 ? UINT64_C(1) << 63 : ~((HIDDEN_BIT - 1) >> exponent);
	return number.value;
}

double floor(double x)
{
	return trunc(x) > x ? trunc(x) - 1 : trunc(x);
}

double ceil(double x)
{
	return trunc(x) < x ? trunc(x) + 1 : trunc(x);
}

double round(double x)
{
	return __builtin_fabs(x - trunc(x)) >= 0.5 ? trunc(x) + __builtin_copysign(1, x) : trunc(x);
}

double nearbyint(double x)
{
	/* At 2^52 the last place is 1, so the addition does the rounding. */
	double size = __builtin_fabs(x);
	return size < 0x1p52 ? __builtin_copysign(size + 0x1p52 - 0x1p52, x) : trunc(x);
}

/* Long division's cousin, one bit at a time. The root of a double is never halfway between two. */
double sqrt(double x)
{
	if (!(x > 0 && isfinite(x)))
		return x < 0 ? (double)NAN : x + x;
	union number number = {x};
	int32_t exponent = (int32_t)(number.bits >> FRACTION_BITS);
	uint64_t rest = (number.bits & (HIDDEN_BIT - 1)) | (exponent ? HIDDEN_BIT : 0), root = 0;
	for (exponent += !exponent; rest < HIDDEN_BIT; exponent--)
		rest <<= 1;
	exponent += BIAS;
	rest <<= 1 + exponent % 2;
	for (uint64_t bit = HIDDEN_BIT << 1; bit; bit >>= 1, rest <<= 1)
		if (rest >= 2 * root + bit) {
			rest -= 2 * root + bit;
			root += bit;
		}
	number.bits = (root + 1) / 2 + ((uint64_t)(exponent / 2 - 1) << FRACTION_BITS);
	return number.value;
}

double rint(double x) __attribute__((alias("nearbyint")));
double roundeven(double x) __attribute__((alias("nearbyint")));

/* A double has more than twice a float's digits, so rounding twice does no harm. */
#define THROUGH_DOUBLE(name)                                                                       \
	float name##f(float x)                                                                         \
	{                                                                                              \
		return (float)name((double)x);                                                             \
	}
THROUGH_DOUBLE(trunc)
THROUGH_DOUBLE(floor)
THROUGH_DOUBLE(ceil)
THROUGH_DOUBLE(round)
THROUGH_DOUBLE(nearbyint)
THROUGH_DOUBLE(rint)
THROUGH_DOUBLE(roundeven)
THROUGH_DOUBLE(sqrt)
