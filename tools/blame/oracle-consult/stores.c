/* QEMU splits a vector store in two, and has done the first half when the second faults. */
#include "blame/oracle-consult/consultation.h"

void try_torn_stores(struct consultation *consultation)
{
	if (!consultation->is_emulated ||
	    !select_groups(consultation, SITE_VECTOR_STORE, is_unexplained))
		return;
	FOR_EACH (group, consultation->groups)
		group->choices.tears_stores = true;
	struct result *answers = rerun_with_choices(consultation);
	FOR_EACH (group, consultation->groups) {
		group->choices.tears_stores = false;
		if (group->in_next_run)
			allow_for_compiler(consultation, group, answers, FREEDOM_EMULATOR);
	}
	free(answers);
}
