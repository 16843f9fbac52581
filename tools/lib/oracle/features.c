#include "lib/oracle/features.h"

#include "lib/base/map.h"
#include "lib/record/verdict.h"
#include "lib/wasm/host/encode.h"

static const char core_name[] = "core";

uint32_t features_named(const char *names)
{
	uint32_t features = 0;
	char *copy = duplicate(names);
	for (char *rest = copy, *name; (name = next_word(&rest, ' '));) {
		name[strcspn(name, ":")] = '\0';
		int proposal = find_name(name, proposal_names, PROPOSALS);
		features |= proposal >= 0 ? ONLY(proposal) : same(name, core_name) ? CORE_FEATURE : 0;
	}
	free(copy);
	return features;
}

struct features features_read(const char *verdicts)
{
	struct features features = {0};
	uint32_t failed = 0;
	for (struct reader in = reader_open(verdicts); record_next(&in, 1);) {
		struct verdict_record verdict = verdict_read(&in);
		uint32_t feature = features_named(verdict.export);
		*(verdict.kind == RAN_RIGHT ? &features.passed : &failed) |= feature;
		if (after(verdict.reason, "the assembler"))
			features.untested |= feature;
	}
	features.passed &= ~failed;
	return features;
}

uint32_t features_of_module(const char *folder, const char *module)
{
	static struct map known;
	char *path = format("%s/%s", folder, module);
	uint32_t *features = map_get(&known, path);
	if (!features) {
		const struct wasm_module *wasm = load_module(folder, module, NULL);
		map_set(&known, path, features = allocate(1, sizeof *features));
		*features = CORE_FEATURE | (wasm ? proposals_used_by(wasm) : 0);
	}
	free(path);
	return *features;
}

const char *feature_name(uint32_t features)
{
	return features & CORE_FEATURE ? core_name : proposal_names[31 - __builtin_clz(features)];
}
