#pragma once

#include "findings/wast-reduce/tree.h"

/* Drops the modules, exports, fields and labels that no action needs. */
void sweep(struct node *script);
