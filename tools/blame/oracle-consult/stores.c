/* QEMU splits a vector store in two, and has done the first half when the second faults. */
#include "blame/oracle-consult/consultation.h"

void try_torn_stores(struct consultation *consultation)
{
	if (!consultation->is_emulated)
		return;
	select_groups(consultation, 0, may_be_explained);
	FOR_EACH (group, consultation->groups)
		group->choices.tears_stores = group->in_next_run &= group->stores_vectors;
	struct result *answers = rerun_with_choices(consultation);
	FOR_EACH (group, consultation->groups) {
		group->choices.tears_stores = false;
		if (group->in_next_run)
			allow_for_compiler(consultation, group, answers, FREEDOM_EMULATOR);
	}
	free(answers);
}
