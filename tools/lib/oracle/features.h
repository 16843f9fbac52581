/* An oracle is believed on a feature only once it has passed the test of it in features.wast. */
#pragma once

#include "lib/wasm/host/proposal.h"

/* A set of features has the bit of each proposal, and this one for WebAssembly 1.0. */
#define CORE_FEATURE ONLY(PROPOSALS)
#define EVERY_FEATURE (EVERY_PROPOSAL | CORE_FEATURE)

struct features {
	uint32_t passed;
	uint32_t untested; /* since the assembler cannot read the test */
};

/* From an oracle's verdicts on features.wast. */
struct features features_read(const char *verdicts);
/* From names with spaces between. */
uint32_t features_named(const char *names);
uint32_t features_of_module(const char *folder, const char *module);
/* The name of the last in a set that is not empty, since later features build on earlier ones. */
const char *feature_name(uint32_t features);
