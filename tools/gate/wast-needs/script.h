/* Follows a script's directives, far enough to tell what each needs. */
#pragma once

#include "lib/base/base.h"

/* It stops without a word at text that is not a directive, which is for wast-split to report. */
void print_needs(const char *name, struct bytes source, FILE *out);
