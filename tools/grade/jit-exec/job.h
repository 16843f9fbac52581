/* Encodes steps as the job that runner/protocol.h describes. */
#pragma once

#include "grade/jit-exec/image.h"
#include "lib/session/session.h"

struct job_sources {
	struct image image;
	const char *modules, *own_images; /* folders */
	size_t capacity;                  /* of the target, in bytes */
};

struct job {
	uint32_t nonce;
	size_t step_count; /* those of the batch that fit */
	struct text bytes;
};

struct job job_encode(const struct job_sources *sources, const struct batch *batch);
