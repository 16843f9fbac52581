/* The lines by which a program shows that it broke, whatever its exit status. */
#pragma once

enum sign {
	NO_SIGN,
	SIGN_OF_CRASH,     /* a panic, a failed assertion or a traceback */
	SIGN_OF_SANITIZER, /* which may let the program go on to succeed */
	SIGN_OF_SHORTAGE,  /* of memory, which may be the machine's */
	SIGN_FROM_SHELL,   /* a wrapper script's word that its program died, with a process id */
};

enum sign sign_in(const char *line);
