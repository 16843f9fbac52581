/* Writes the lines that protocol.h describes. */
#include "runner/runner.h"

#include <stdarg.h>

static char line[256];
static size_t line_size;
static uint32_t seed, checksum;

static void put(char letter)
{
	checksum = checksum_add(checksum, (uint8_t)letter);
	line[line_size++] = letter;
	if (line_size == sizeof line || letter == '\n') {
		platform_write(line, line_size);
		line_size = 0;
	}
}

static void put_text(const char *text)
{
	while (*text)
		put(*text++);
}

static void put_decimal(uint32_t number)
{
	if (number >= 10)
		put_decimal(number / 10);
	put((char)('0' + number % 10));
}

static void put_hexadecimal(uint64_t number)
{
	if (number >> 4)
		put_hexadecimal(number >> 4);
	put("0123456789abcdef"[number & 15]);
}

void report_seed(uint32_t nonce, uint32_t step)
{
	seed = checksum_add(nonce, step);
}

void report_begin(uint32_t report)
{
	put_text(REPORT_MARK);
	checksum = seed;
	put((char)(FIRST_REPORT_LETTER + report));
}

void report_add_list(const char *pattern, va_list arguments)
{
	for (const char *at = pattern; *at; at++) {
		if (*at != '%') {
			put(*at);
		} else if (*++at == 's') {
			put_text(va_arg(arguments, const char *));
		} else if (*at == 'u') {
			put_decimal(va_arg(arguments, uint32_t));
		} else {
			put_hexadecimal(va_arg(arguments, unsigned long long));
			at += strlen("ll");
		}
	}
}

void report_add(const char *pattern, ...)
{
	va_list arguments;
	va_start(arguments, pattern);
	report_add_list(pattern, arguments);
	va_end(arguments);
}

void report_end(void)
{
	uint32_t sum = checksum;
	for (uint32_t i = 0; i < CHECKSUM_DIGITS; i++)
		put(checksum_digit(sum, i));
	put('\n');
}
