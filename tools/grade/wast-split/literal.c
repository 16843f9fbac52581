#include "grade/wast-split/literal.h"

#include <ctype.h>
#include <math.h>

struct scanner {
	const uint8_t *at, *end;
	struct text plain; /* what has been accepted, less its underscores, for libc to convert */
};

static bool accept(struct scanner *in, const char *text)
{
	size_t size = strlen(text);
	if ((size_t)(in->end - in->at) < size || memcmp(in->at, text, size) != 0)
		return false;
	text_add(&in->plain, text, size);
	in->at += size;
	return true;
}

static bool accept_sign(struct scanner *in)
{
	return !accept(in, "+") && accept(in, "-");
}

static bool digit_at(const struct scanner *in, const uint8_t *at, bool hex)
{
	return at < in->end && (hex ? isxdigit(*at) : isdigit(*at));
}

/* An underscore may stand only between two digits. */
static bool accept_digits(struct scanner *in, bool hex)
{
	const uint8_t *start = in->at;
	while (digit_at(in, in->at, hex)) {
		text_add_byte(&in->plain, *in->at++);
		in->at += in->at < in->end && *in->at == '_' && digit_at(in, in->at + 1, hex);
	}
	return in->at != start;
}

static bool scan_magnitude(struct scanner *in, uint64_t *magnitude)
{
	text_clear(&in->plain);
	bool hex = accept(in, "0x");
	return accept_digits(in, hex) && in->at == in->end && parse_number(in->plain.data, magnitude);
}

bool parse_integer(struct bytes literal, uint32_t width, uint64_t *bits)
{
	struct scanner in = {literal.data, literal.data + literal.size, {0}};
	uint64_t mask = UINT64_MAX >> (64 - width), magnitude = 0;
	bool negative = accept_sign(&in);
	bool valid = scan_magnitude(&in, &magnitude) && magnitude <= (negative ? mask / 2 + 1 : mask);
	*bits = (negative ? -magnitude : magnitude) & mask;
	free(in.plain.data);
	return valid;
}

static bool scan_finite(struct scanner *in, uint32_t width, uint64_t *bits)
{
	text_clear(&in->plain);
	bool hex = accept(in, "0x");
	if (!accept_digits(in, hex))
		return false;
	if (accept(in, "."))
		accept_digits(in, hex);
	if (accept(in, hex ? "p" : "e") || accept(in, hex ? "P" : "E")) {
		accept_sign(in);
		if (!accept_digits(in, false))
			return false;
	}
	/* Going through a double would round a float twice. */
	if (width == 32) {
		float number = strtof(in->plain.data, NULL);
		uint32_t narrow;
		memcpy(&narrow, &number, sizeof narrow);
		*bits = narrow;
		return isfinite(number);
	}
	double number = strtod(in->plain.data, NULL);
	memcpy(bits, &number, sizeof number);
	return isfinite(number);
}

bool parse_float(struct bytes literal, uint32_t width, uint64_t *bits)
{
	struct scanner in = {literal.data, literal.data + literal.size, {0}};
	uint64_t sign = (uint64_t)1 << (width - 1);
	uint64_t payloads = (uint64_t)1 << (width == 32 ? 23 : 52), infinity = sign - payloads;
	bool negative = accept_sign(&in), valid = true;
	*bits = 0;
	if (accept(&in, "nan:")) {
		valid =
		    scan_magnitude(&in, bits) && after(in.plain.data, "0x") && *bits && *bits < payloads;
		*bits |= infinity;
	} else if (accept(&in, "nan")) {
		*bits = infinity | payloads / 2;
	} else if (accept(&in, "inf")) {
		*bits = infinity;
	} else {
		valid = scan_finite(&in, width, bits);
	}
	*bits |= negative ? sign : 0;
	free(in.plain.data);
	return valid && in.at == in.end;
}
