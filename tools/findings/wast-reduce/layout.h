/* Lays out a disassembler's text as a person would write it. */
#pragma once

#include "lib/base/base.h"

/*
 * Writes a module's fields and its closing parenthesis, in lines of about 100 columns and without
 * the names that nothing uses. False if the text is no module.
 */
bool lay_out_fields(struct text *out, struct bytes module, bool keeps_types);
