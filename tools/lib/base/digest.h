/* SHA-256, spelled for file names and records. */
#pragma once

#include "lib/base/base.h"

#include <nettle/sha2.h>

struct digest {
	char hex[2 * SHA256_DIGEST_SIZE + 1];
};

/* Enough of a digest to name a file by. */
#define SHORT_DIGEST "%.16s"
/* Compilers make identifiers of file names, so a module's starts with a letter. */
#define MODULE_NAME "m%.15s"

/* Adds one of several parts, so that no other division of the same bytes gives the same digest. */
void digest_part(struct sha256_ctx *context, struct bytes part);
struct digest digest_end(struct sha256_ctx *context);
struct digest digest_of(struct bytes content);
struct digest digest_file(const char *path);
