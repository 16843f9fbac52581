/* What has been added to WebAssembly since 1.0, in the parts that engines take up one by one. */
#pragma once

#include "lib/base/base.h"
#include "lib/wasm/wasm.h"

enum proposal {
	PROPOSAL_SIGN_EXTENSION,
	PROPOSAL_SATURATION,
	PROPOSAL_MULTI_VALUE,
	PROPOSAL_BULK_MEMORY,
	PROPOSAL_REFERENCE_TYPES,
	PROPOSAL_SIMD,
	PROPOSAL_RELAXED_SIMD,
	PROPOSAL_EXTENDED_CONST,
	PROPOSAL_TAIL_CALL,
	PROPOSAL_MULTI_MEMORY,
	PROPOSAL_MEMORY64,
	PROPOSAL_TABLE64,
	PROPOSAL_FUNCTION_REFERENCES,
	PROPOSAL_GC,
	PROPOSAL_EXCEPTIONS,
	PROPOSAL_TRY_TABLE,
	PROPOSAL_LEGACY_TRY,
	PROPOSAL_THREADS,
	PROPOSAL_WIDE_ARITHMETIC,
	PROPOSAL_CUSTOM_PAGE_SIZES,
	PROPOSALS,
};

/* As WABT's flags have them, where it has a flag. */
extern const char *const proposal_names[PROPOSALS];

/* A set of proposals has a bit for each. */
#define ONLY(proposal) (UINT32_C(1) << (proposal))
#define EVERY_PROPOSAL (ONLY(PROPOSALS) - 1)

uint32_t proposals_used_by(const struct wasm_module *module);
