/* Writes report.json, from which the other reports are shaped. Its strings are escaped as records
 * are. */
#pragma once

#include "gate/verdict-gate/gate.h"

/*
 * The standings, unless NULL, get a record for each row of verdicts.tsv: the state that is listed
 * for it, how that has changed, its places in the report's `changes` and `causes`, and 1 if it
 * counts as an assertion.
 */
void write_summary(const struct gate *gate, const struct map *findings, FILE *out, FILE *standings);
