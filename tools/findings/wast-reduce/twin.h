/* Copies of a script that only the oracle runs, to learn about the script itself. */
#pragma once

#include "findings/wast-reduce/tree.h"

/* Each of these changes its script in place. */

/* Exhausts the stack after this many calls and turns of loops, so that no clock is needed. */
void add_fuel(struct node *script, uint32_t fuel);
/* Gives other bits to each NaN that the spec leaves open. False if there can be none. */
bool disturb_nans(struct node *script);
/* Appends an action for each expression, which returns its last value. Lists their ids. */
typedef LIST(uint32_t) id_list;
id_list add_tracing(struct node *script);
/* Is in each number that an expression has, if it never ran. */
#define NEVER_RAN 0x5eed5eed
