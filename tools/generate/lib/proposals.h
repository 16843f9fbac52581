/* The proposals that a hunt's programs use. */
#pragma once

#include "lib/wasm/host/proposal.h"

/* Every program may use these. A hunt learns which parts of them a lane declines. */
#define PROPOSALS_OF_VERSION_2 (ONLY(PROPOSAL_SIMD + 1) - 1)

/* A program uses these only where the lane and an oracle have been tried on them. */
static const struct later_proposal {
	enum proposal proposal;
	uint32_t percent; /* of the programs that have any */
	uint32_t needs;
} later_proposals[] = {
    {PROPOSAL_GC, 40, ONLY(PROPOSAL_FUNCTION_REFERENCES)},
    {PROPOSAL_FUNCTION_REFERENCES, 15, 0},
    {PROPOSAL_TRY_TABLE, 35, ONLY(PROPOSAL_EXCEPTIONS)},
    {PROPOSAL_TAIL_CALL, 30, 0},
    {PROPOSAL_MEMORY64, 25, 0},
    {PROPOSAL_TABLE64, 20, ONLY(PROPOSAL_MEMORY64)},
    {PROPOSAL_WIDE_OFFSETS, 10, ONLY(PROPOSAL_MEMORY64)},
    {PROPOSAL_MULTI_MEMORY, 20, 0},
    {PROPOSAL_THREADS, 15, 0},
    {PROPOSAL_EXTENDED_CONST, 25, 0},
    {PROPOSAL_WIDE_ARITHMETIC, 20, 0},
};
