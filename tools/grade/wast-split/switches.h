/* A script asks for a compiler's switches in a comment, which other tools pass over. */
#pragma once

#include "lib/base/base.h"

/* Writes FOLDER/switches, if the script has any line `;; switches for ENGINE: SWITCH...`. */
void write_switches(struct bytes script, const char *folder);
