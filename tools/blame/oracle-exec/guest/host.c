/* Built as WebAssembly, with the host that every lane has, to run in WABT's interpreter. */
#include "lib/wasm/stand-in.h"

/* Its imports. The subject is the memory of the instance that it serves. */
uint32_t subject_pages(void);
void copy_from_subject(void *to, uint32_t from, size_t size);
void copy_to_subject(uint32_t to, const void *from, size_t size);
int32_t grow_own_memory(size_t pages);
void print_i64(uint64_t number);

/* Its exports. */
void argument(uint64_t word);
uint64_t call(uint64_t import, uint64_t stub);
void fill(uint64_t address, uint64_t bytes, uint64_t count);
void show_effects(void);
uint32_t checksum(uint32_t sum, uint64_t address, uint64_t size);

void *allocate(size_t count, size_t size)
{
	int32_t first_page = grow_own_memory((size_t)(((uint64_t)count * size - 1) / WASM_PAGE + 1));
	if (first_page < 0)
		__builtin_trap();
	return (void *)((uintptr_t)first_page * WASM_PAGE);
}

static uint64_t subject_size(void *owner)
{
	(void)owner;
	return (uint64_t)subject_pages() * WASM_PAGE;
}

static const uint8_t *subject_read(void *owner, uint64_t address, size_t size)
{
	static uint64_t copy[LONGEST_READ / sizeof(uint64_t)];
	(void)owner;
	copy_from_subject(copy, (uint32_t)address, size);
	return (const uint8_t *)copy;
}

static void subject_write(void *owner, uint64_t address, struct bytes content)
{
	(void)owner;
	copy_to_subject((uint32_t)address, content.data, content.size);
}

static const struct memory_access by_imports = {subject_size, subject_read, subject_write};
static struct host host = {.memory = &by_imports};
static uint64_t arguments[MOST_NOTES];
static size_t argument_count;

void argument(uint64_t word)
{
	arguments[argument_count++] = word;
}

uint64_t call(uint64_t import, uint64_t stub)
{
	/* A trap would leave the stack as it is, so this function keeps nothing there. */
	static uint32_t result;
	size_t count = argument_count;
	argument_count = 0;
	if (!stand_in_call_with_words(&host, (uint32_t)import, (uint32_t)stub, arguments, count,
	                              &result))
		__builtin_trap();
	return result;
}

/* Up to eight bytes. */
void fill(uint64_t address, uint64_t bytes, uint64_t count)
{
	host_fill(&host, address, (struct bytes){(const uint8_t *)&bytes, (size_t)count});
}

static void print_note(void *owner, struct note note)
{
	(void)owner;
	print_i64(note.tag);
	print_i64(note.value);
}

void show_effects(void)
{
	host_show_effects(&host, print_note);
}

uint32_t checksum(uint32_t sum, uint64_t address, uint64_t size)
{
	return host_checksum(&host, sum, address, size);
}
