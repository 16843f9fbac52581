/* Where edits can be made, and the making of them. */
#pragma once

#include "findings/wast-reduce/edit.h"

typedef LIST(struct edit) edit_list;

/* Every place for one variant of one kind, from the last to the first. Most do not apply. */
edit_list list_edits(const struct excerpt *script, const struct edit_kind *kind, uint32_t variant);
/* For SORT: in the order in which they can be made one after another. */
int by_site(const void *a, const void *b);

enum edit_result { DOES_NOT_APPLY, APPLIED, SPOILT };
/*
 * The draft stays open while edits do not apply. `changed` is the last edit that was made in it,
 * and where that began to change the code; one that would overlap with that does not apply.
 */
enum edit_result apply(struct draft *draft, struct edit edit, struct edit *changed);
