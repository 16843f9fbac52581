#include "lib/base/digest.h"

#include <nettle/base16.h>

void digest_part(struct sha256_ctx *context, struct bytes part)
{
	uint64_t size = part.size;
	sha256_update(context, sizeof size, (const uint8_t *)&size);
	sha256_update(context, part.size, part.data);
}

struct digest digest_end(struct sha256_ctx *context)
{
	uint8_t raw[SHA256_DIGEST_SIZE];
	struct digest digest = {0};
	sha256_digest(context, sizeof raw, raw);
	base16_encode_update(digest.hex, sizeof raw, raw);
	return digest;
}

struct digest digest_of(struct bytes content)
{
	struct sha256_ctx context;
	sha256_init(&context);
	sha256_update(&context, content.size, content.data);
	return digest_end(&context);
}

struct digest digest_file(const char *path)
{
	FILE *file = fopen(path, "rbe");
	if (!file)
		die_of_errno(path);
	struct sha256_ctx context;
	sha256_init(&context);
	uint8_t block[65536];
	while (!feof(file) && !ferror(file))
		sha256_update(&context, fread(block, 1, sizeof block, file), block);
	if (ferror(file))
		die_of_errno(path);
	fclose(file);
	return digest_end(&context);
}
