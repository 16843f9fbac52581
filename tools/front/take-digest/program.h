/* Where a program is, and what else makes it the program that it is. */
#pragma once

#include "lib/base/base.h"

/* The absolute path of what a shell in that folder would run, or NULL. */
char *find_program(const char *name, const char *folder);
/* A script may run anything, so its own bytes do not say what it does. */
bool is_script(const char *path);
/* The shared libraries that it would load now, one to a line. */
char *list_libraries(const char *path);
