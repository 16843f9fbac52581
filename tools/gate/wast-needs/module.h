/* What a module needs, from its text. That serves for those that no assembler here can read too. */
#pragma once

#include "lib/base/map.h"
#include "lib/record/needs.h"
#include "lib/script/tree.h"

struct module {
	struct need_set itself; /* to be instantiated */
	struct need_set whole;  /* with all its functions */
	struct map exports; /* from a name as it is written to its need_set, with all that it calls */
};

struct module *module_read(const struct node *form);
