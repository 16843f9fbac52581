/* How large a script is, and what it is made of. */
#pragma once

#include "findings/wast-reduce/tree.h"
#include "lib/base/map.h"
#include "lib/record/shape.h"

/* Every edit that is kept makes this less, so a reduction ends. */
uint64_t cost_of(struct node *script);

struct shape shape_of(struct node *script);

/* The traits, and the types of parameters. An edit that brought in another might meet another bug.
 */
struct map constructs_of(struct node *script);
bool has_other_constructs(struct node *script, const struct map *constructs);

/* The accesses with the signature of this one that are to be preferred to it. NULL past the last.
 */
const char *plainer_access(const char *name, size_t index);
