/*
 * A filter leaves its memory and files for exit to reclaim, and exits on bad input. harness.c wraps
 * those calls at link time, so that a parser can be run again and again as it is.
 */
#pragma once

#include "lib/base/base.h"

/* Each target defines this. */
void fuzz(struct bytes input);

/* The path of a file that holds the bytes. There are a few slots. */
const char *as_file(uint32_t slot, struct bytes content);
/* Cuts off what comes before a form feed, for a target that takes several files. */
struct bytes next_part(struct bytes *input);
/* Has jansson allocate as the filters do. */
void track_json(void);
/* For a parser that keeps tables from one input to the next. Its runs are bounded in number. */
void keep_memory(void);
