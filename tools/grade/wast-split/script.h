/* Turns a script's directives into records. */
#pragma once

#include "lib/base/base.h"

/* Modules are written into the folder, unless that is NULL. `file` is for messages. */
void split_script(const char *file, struct bytes source, const char *folder, FILE *out);
