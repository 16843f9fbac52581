#include "lib/wasm/wasm.h"

/* clang-format off */
static const char spectest[] =
	"\0asm\1\0\0\0"
	"\x01\x1e\x07"                          /* types */
		"\x60\0\0" "\x60\1\x7f\0" "\x60\1\x7e\0" "\x60\1\x7d\0" "\x60\1\x7c\0"
		"\x60\2\x7f\x7d\0" "\x60\2\x7c\x7c\0"
	"\x03\x08\x07" "\0\1\2\3\4\5\6"         /* a function of each type */
	"\x04\x09\x02"                          /* tables of 10 to 20 functions */
		"\x70\x01\x0a\x14" "\x70\x05\x0a\x14"
	"\x05\x04\x01" "\x01\x01\x02"           /* a memory of 1 to 2 pages */
	"\x06\x21\x04"                          /* globals: 666, 666, 666.6, 666.6 */
		"\x7f\0\x41\x9a\x05\x0b" "\x7e\0\x42\x9a\x05\x0b" "\x7d\0\x43\x66\xa6\x26\x44\x0b"
		"\x7c\0\x44\xcd\xcc\xcc\xcc\xcc\xd4\x84\x40\x0b"
	"\x07\xa8\x01\x0e"                      /* exports */
		"\x05" "print" "\0\0"
		"\x09" "print_i32" "\0\1"      "\x09" "print_i64" "\0\2"
		"\x09" "print_f32" "\0\3"      "\x09" "print_f64" "\0\4"
		"\x0d" "print_i32_f32" "\0\5"  "\x0d" "print_f64_f64" "\0\6"
		"\x05" "table" "\1\0"          "\x07" "table64" "\1\1"
		"\x06" "memory" "\2\0"
		"\x0a" "global_i32" "\3\0"     "\x0a" "global_i64" "\3\1"
		"\x0a" "global_f32" "\3\2"     "\x0a" "global_f64" "\3\3";
/* clang-format on */

void wasm_read_spectest(struct wasm_module *module)
{
	wasm_read((struct bytes){(const uint8_t *)spectest, sizeof spectest - 1}, module);
}
