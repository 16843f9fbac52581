#pragma once

#include "findings/wast-reduce/tree.h"

/* Folds into each instruction just the operands that are whole expressions. The code stays the
 * same. */
void refold(struct node *script);
