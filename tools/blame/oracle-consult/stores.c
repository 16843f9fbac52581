/* QEMU splits a vector store in two, and has done the first half when the second faults. */
#include "blame/oracle-consult/inquiry.h"

void try_torn_stores(struct inquiry *inquiry)
{
	if (!inquiry->is_emulated || !hear_groups(inquiry, SITE_VECTOR_STORE, is_unexplained))
		return;
	FOR_EACH (group, inquiry->groups)
		group->world.tears_stores = true;
	struct result *answers = ask_in_worlds(inquiry);
	FOR_EACH (group, inquiry->groups) {
		group->world.tears_stores = false;
		if (group->is_heard)
			weigh_for_compiler(inquiry, group, answers, FREEDOM_EMULATOR);
	}
	free(answers);
}
