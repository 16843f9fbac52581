#include "lib/session/oracle-features.h"
#include "lib/record/verdict.h"
#include "lib/wasm/host/encode.h"

#include <strings.h>

uint32_t believed_proposals(const char *trial_verdicts)
{
	if (!trial_verdicts)
		return EVERY_PROPOSAL;
	uint32_t passed = 0, failed = 0;
	for (struct reader in = reader_open(trial_verdicts); record_next(&in, 1);) {
		struct verdict_record verdict = verdict_read(&in);
		char *name = format("%.*s", (int)strcspn(verdict.export, ":"), verdict.export);
		int proposal = find_name(name, proposal_names, PROPOSALS);
		if (proposal >= 0)
			*(verdict.kind == RAN_RIGHT ? &passed : &failed) |= ONLY(proposal);
		free(name);
	}
	return passed & ~failed;
}

static const char *note_on(const char *modules, const char *name, uint32_t believed)
{
	const struct wasm_module *module = load_module(modules, name, NULL);
	uint32_t doubted = module ? proposals_used_by(module) & ~believed : 0;
	if (!doubted)
		return "";
	return note_of(OUTCOME_UNSUPPORTED, "the oracle has not passed the trial of %s",
	               proposal_names[ffs((int)doubted) - 1]);
}

void withhold_modules(struct plan *plan, const char *modules, uint32_t believed)
{
	static struct map notes;
	FOR_EACH (step, plan->steps) {
		if (believed == EVERY_PROPOSAL || *step->note || !offers_module(step->action))
			continue;
		if (!map_get(&notes, step->module))
			map_set(&notes, step->module, note_on(modules, step->module, believed));
		step->note = map_get(&notes, step->module);
	}
}
