#include "grade/compile-each/signs.h"

#include "lib/base/base.h"

#include <fnmatch.h>

/* Most must start the line, since a refusal may quote any name from the module. */
static const struct {
	const char *pattern;
	enum sign sign;
} signs[] = {
    /* Rust, Go and Zig */
    {"thread '*' *panicked at*", SIGN_OF_CRASH},
    {"thread '*' *has overflowed its stack", SIGN_OF_CRASH},
    {"memory allocation of * failed", SIGN_OF_SHORTAGE},
    {"panic: *", SIGN_OF_CRASH},
    {"thread [0-9]* panic: *", SIGN_OF_CRASH},
    {"goroutine [0-9]*\\[*\\]:", SIGN_OF_CRASH},
    /* C and C++ */
    {"*: Assertion * failed.", SIGN_OF_CRASH},
    {"[Aa]ssertion failed*", SIGN_OF_CRASH},
    {"*:[0-9]*: [Aa]ssertion failed*", SIGN_OF_CRASH},
    {"*std::bad_alloc", SIGN_OF_SHORTAGE},
    {"terminate called *", SIGN_OF_CRASH},
    {"UNREACHABLE executed*", SIGN_OF_CRASH},
    {"PLEASE submit a bug report*", SIGN_OF_CRASH},
    {"*internal compiler error*", SIGN_OF_CRASH},
    {"==[0-9]*==*: *Sanitizer*", SIGN_OF_SANITIZER},
    {"WARNING: *Sanitizer: *", SIGN_OF_SANITIZER},
    {"SUMMARY: *Sanitizer: *", SIGN_OF_SANITIZER},
    {"*:[0-9]*:[0-9]*: runtime error: *", SIGN_OF_SANITIZER},
    /* Python, Java, JavaScript, .NET, OCaml, Haskell and Ruby */
    {"Traceback (most recent call last):", SIGN_OF_CRASH},
    {"MemoryError*", SIGN_OF_SHORTAGE},
    {"Exception in thread \"*", SIGN_OF_CRASH},
    {"\tat *(*)", SIGN_OF_CRASH},
    {"    at *:[0-9]*:[0-9]*", SIGN_OF_CRASH},
    {"Unhandled [Ee]xception*", SIGN_OF_CRASH},
    {"Fatal error: exception *", SIGN_OF_CRASH},
    {"CallStack (from HasCallStack):", SIGN_OF_CRASH},
    {"\tfrom *:[0-9]*:in *", SIGN_OF_CRASH},
    /* Any language, and the shells */
    {"*[Oo]ut of memory", SIGN_OF_SHORTAGE},
    {"*[Oo]ut of memory[.:!]*", SIGN_OF_SHORTAGE},
    {"*Cannot allocate memory*", SIGN_OF_SHORTAGE},
    {"*: line [0-9]*: *[0-9] [A-Z]*", SIGN_FROM_SHELL},
    {"Segmentation fault*", SIGN_OF_CRASH},
    {"Aborted", SIGN_OF_CRASH},
    {"*(core dumped)*", SIGN_OF_CRASH},
};

enum sign sign_in(const char *line)
{
	for (size_t i = 0; *line && i < COUNT(signs); i++)
		if (fnmatch(signs[i].pattern, line, 0) == 0)
			return signs[i].sign;
	return NO_SIGN;
}
