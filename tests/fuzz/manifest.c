/* Feeds any bytes to isa-generate as a manifest. Link with -ljansson -lnettle. */
#include <jansson.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/queue.h>
#include <unistd.h>

/* A filter leaves its memory for exit to reclaim, so here each block is kept on a list. */
struct block {
	TAILQ_ENTRY(block) link;
	_Alignas(16) size_t size;
};
static TAILQ_HEAD(, block) blocks = TAILQ_HEAD_INITIALIZER(blocks);
static jmp_buf refusal;

static void *listed_allocate(size_t size)
{
	struct block *block = calloc(1, sizeof *block + size);
	block->size = size;
	TAILQ_INSERT_HEAD(&blocks, block, link);
	return block + 1;
}

static void listed_free(void *memory)
{
	if (!memory)
		return;
	struct block *block = (struct block *)memory - 1;
	TAILQ_REMOVE(&blocks, block, link);
	free(block);
}

static void *listed_resize(void *memory, size_t size)
{
	void *larger = listed_allocate(size);
	if (memory)
		memcpy(larger, memory, ((struct block *)memory - 1)->size);
	listed_free(memory);
	return larger;
}

#define calloc(count, size) listed_allocate((count) * (size))
#define reallocarray(memory, count, size) listed_resize(memory, (count) * (size))
#define free listed_free
#define exit(status) longjmp(refusal, 1)
#define main generate_main
#include "isa-generate/aarch64.c"
#include "isa-generate/main.c"
#include "lib/base.c"
#include "lib/digest.c"
#include "lib/json.c"
#include "lib/manifest.c"
#include "lib/map.c"
#include "lib/record.c"

const struct machine x86_64;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	json_set_alloc_funcs(listed_allocate, listed_free);
	int file = memfd_create("manifest", 0);
	if (write(file, data, size) != (ssize_t)size)
		abort();
	if (!setjmp(refusal)) {
		machine = &aarch64;
		manifest = manifest_read(format("/proc/self/fd/%d", file));
		FOR_EACH (each, manifest.tests) {
			test = each;
			write_trial();
		}
	}
	close(file);
	form_table = input_table = (struct table){0};
	code = output_lists = names = trial_table = ids = (struct text){0};
	while (!TAILQ_EMPTY(&blocks))
		listed_free(TAILQ_FIRST(&blocks) + 1);
	return 0;
}
