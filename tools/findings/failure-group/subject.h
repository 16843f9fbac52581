/* Finds what a reduced script's last action returns, which is what a title is about. */
#pragma once

#include "findings/lib/survey.h"

struct subject {
	const char *words;    /* as in "the second of two i64 parameters"; NULL if nothing stands out */
	const char *operands; /* as in "1 and -1", if it is an operator on constants; or NULL */
	const char *covered;  /* the words of the shape that need not be said again */
	bool is_value;        /* it has a value, and does not give one */
};

struct subject subject_of(struct excerpt script);
